"""Confusion matrices, strips of images and maps of units."""

import base64
import io
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.message import Message
from grader.pictures import Images, Matrix, Strip, UnitMap

MOST_UNITS = 2500


@dataclass(frozen=True)
class MatrixRow:
    label: str
    cells: list[tuple[int, float]]
    """Each count and its share of the row."""
    recall: float | None


def matrix_rows(matrix: Matrix) -> list[MatrixRow]:
    rows = []
    for index, (label, counts) in enumerate(zip(matrix.labels, matrix.counts.tolist(), strict=False)):
        total = sum(counts)
        cells = [(int(count), round(count / (total or 1), 2)) for count in counts]
        rows.append(MatrixRow(label, cells, counts[index] / total if total else None))
    return rows


@dataclass(frozen=True)
class ImageRow:
    label: Message
    columns: int
    images: list[tuple[str, str]]
    """Each PNG in base64, and its caption."""
    coarse: bool
    """So small that its pixels are what one looks at."""


def _png(pixels: NDArray[Any]) -> str:
    from PIL import Image

    data = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8)).save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()


def _lines(strip: Strip) -> list[ImageRow]:
    count, width = len(strip.images), strip.images.shape[2]
    columns = 13 if width < 8 else 10 if width <= 32 else 5
    captions = [*strip.captions, *[""] * count]
    images = [(_png(image), caption) for image, caption in zip(strip.images, captions, strict=False)]
    return [
        ImageRow(strip.label, columns, images[i : i + columns], width <= 64) for i in range(0, count, columns)
    ]


def image_rows(picture: Images) -> list[list[ImageRow]]:
    """Groups of rows. Strips of one shape are interleaved, to keep a copy under its original."""
    strips = [strip for strip in picture.strips if strip.images.size]
    lines = [_lines(strip) for strip in strips]
    if len({strip.images.shape[:3] for strip in strips}) == 1:
        return [list(group) for group in zip(*lines, strict=True)]
    return lines


@dataclass(frozen=True)
class Unit:
    x: float
    y: float
    value: float
    share: float
    """Of the way from the lowest value to the highest."""
    label: str


@dataclass(frozen=True)
class Tiling:
    """Neighbouring units are 1 apart."""

    width: float
    height: float
    tile: str
    """A path round one unit, from its centre."""
    units: list[Unit]
    low: float
    high: float


def tiling(picture: UnitMap) -> Tiling | None:
    values = np.nan_to_num(picture.values.ravel().astype(np.float64), posinf=0, neginf=0)
    if not 0 < values.size <= MOST_UNITS or picture.grid.size != 2 * values.size:
        return None
    places = np.nan_to_num(picture.grid.reshape(-1, 2).astype(np.float64), posinf=0, neginf=0)
    places = (places - places.min(axis=0)).round(4)
    across, down = (np.unique(axis) for axis in places.T)
    # Rows of a hexagonal map are shifted by half a unit, so it fills only half of its lattice.
    hexagonal = len(down) > 1 and len(across) * len(down) > 1.5 * values.size
    steps = [np.diff(axis).min() if len(axis) > 1 else 1 for axis in (across, down)]
    places = places / steps * ((0.5, math.sqrt(0.75)) if hexagonal else (1, 1)) + 0.6
    tile = "m0 -.577l.5 .289v.577l-.5 .289l-.5 -.289v-.577z" if hexagonal else "m-.5 -.5h1v1h-1z"
    low, high = float(values.min()), float(values.max())
    labels = [*picture.labels, *[""] * values.size]
    units = [
        Unit(round(x, 3), round(y, 3), value, round((value - low) / (high - low or 1), 2), label)
        for (x, y), value, label in zip(places.tolist(), values.tolist(), labels, strict=False)
    ]
    width, height = (places.max(axis=0) + 0.6).round(2).tolist()
    return Tiling(width, height, tile, units, low, high)

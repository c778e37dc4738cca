"""The shape of a network's pictures, and which of the served photographs a student's array shows."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from grader import datasets
from grader.datasets import Data, DataSet
from grader.tasks.images import correlations
from grader.tasks.scaling import Rows

LARGEST_SIDE = 512
THUMBNAIL = (8, 8)
SAME = 0.95
"""Thumbnails of one photograph correlate better than this, whatever its size and scaling were."""
UNKNOWN = -1

_LUMA = np.array([0.299, 0.587, 0.114])


@dataclass(frozen=True)
class Frame:
    height: int
    width: int
    grey: bool
    channels_first: bool

    @classmethod
    def of(cls, shape: tuple[int, ...]) -> Self | None:
        shape = (*shape, 1) if len(shape) == 2 else shape
        if len(shape) != 3 or max(shape) > LARGEST_SIDE:
            return None
        if shape[2] in (1, 3):
            return cls(shape[0], shape[1], shape[2] == 1, False)
        return cls(shape[1], shape[2], shape[0] == 1, True) if shape[0] in (1, 3) else None

    def upright(self, rows: Rows) -> Rows:
        """What the network takes, as `(n, height, width, channels)`."""
        if self.channels_first:
            return rows.reshape(len(rows), -1, self.height, self.width).transpose(0, 2, 3, 1)
        return rows.reshape(len(rows), self.height, self.width, -1)


def _thumbnails(pictures: Rows) -> Rows:
    from PIL import Image

    greys = (picture @ _LUMA if picture.shape[2] == 3 else picture[..., 0] for picture in pictures)
    small = (
        Image.fromarray(grey.astype(np.float32)).resize(THUMBNAIL, Image.Resampling.BILINEAR)
        for grey in greys
    )
    return np.array([np.asarray(picture) for picture in small])


@dataclass(frozen=True)
class Album:
    """The photographs that students are served."""

    data: Data
    thumbnails: Rows

    def find(self, pictures: Rows) -> Rows:
        """For each of `(n, height, width, channels)`, the public row that it shows, or `UNKNOWN`."""
        alike = correlations(_thumbnails(pictures), self.thumbnails)
        return np.where(alike.max(1) > SAME, alike.argmax(1), UNKNOWN)


@cache
def album(spec: DataSet, seed: int) -> Album:
    data = datasets.load(spec, seed)
    return Album(data, _thumbnails(data.public.inputs.reshape(len(data.public), *(data.image or ()))))

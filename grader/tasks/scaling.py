"""The usual ways to scale data, tried on a network that came without a function to say which it used."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.evidence import Evidence, Snapshot

Rows = NDArray[Any]
NEAREST_SCALERS = 4


@dataclass(frozen=True)
class Affine:
    scale: Rows | float = 1.0
    shift: Rows | float = 0.0

    def __call__(self, rows: Rows) -> Rows:
        return np.asarray(rows * self.scale + self.shift)

    def undo(self, rows: Rows) -> Rows:
        return np.asarray((rows - self.shift) / self.scale)


def flat(rows: Rows) -> Rows:
    return rows.reshape(len(rows), -1)


def spread(rows: Rows, most: int) -> Rows:
    """At most `most` of the rows, evenly spaced, in their order."""
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(int)]


def _about(centre: Rows | float, size: Rows | float) -> Affine:
    size = np.where(np.asarray(size) > 0, size, 1.0)
    return Affine(1 / size, -centre / size)


def standard(rows: Rows, axis: int | None) -> Affine:
    return _about(rows.mean(axis), rows.std(axis))


def pixels(rows: Rows, shape: tuple[int, ...], top: float) -> Rows:
    """Rows as pictures for a report, `top` being white."""
    levels = np.clip(np.nan_to_num(flat(rows)[:, : math.prod(shape)] / (top or 1)), 0, 1)
    return np.asarray(np.rint(levels * 255), np.uint8).reshape(len(rows), *shape)


def usual(rows: Rows) -> list[Affine]:
    """None; to [0, 1]; standard; to [-1, 1]; by the largest. Over the whole table, then column by column."""
    rows = flat(rows).astype(float)
    found = [Affine()]
    for axis in (None, 0)[: 1 + (rows.shape[1] > 1)]:
        low, high = rows.min(axis), rows.max(axis)
        found += [
            _about(low, high - low),
            standard(rows, axis),
            _about((low + high) / 2, (high - low) / 2),
            _about(0.0, np.abs(rows).max(axis)),
        ]
    return found


def students(evidence: Evidence, snapshot: Snapshot, width: int, *, last: bool = False) -> Iterator[Affine]:
    """The scalers among the student's globals that suit `width` columns, those fitted just before first.

    One fitted on a table that ends with its target serves too: its last columns if `last`, else its first.
    """
    suitable = [
        scaler
        for scaler in evidence.scalers
        if scaler.scale.ndim == 1 and scaler.scale.shape == scaler.shift.shape and scaler.scale.all()
        if scaler.scale.size in (1, width, width + 1) or (last and scaler.scale.size > width)
    ]
    suitable.sort(key=lambda scaler: (scaler.cell > snapshot.cell, abs(snapshot.cell - scaler.cell)))
    part = slice(-width, None) if last else slice(width)
    for scaler in suitable[:NEAREST_SCALERS]:
        yield Affine(scaler.scale[part], scaler.shift[part])

"""Explains a table's columns, each as one column of another table, scaled and shifted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from grader.network.elementwise import Tensor

Mapping = Callable[[Tensor], Tensor]

TOLERANCE = 2e-4
"""As a share of a column's spread."""
ROUNDING = 3e-6
"""As a share of its size: what single precision does to it."""
_MOST_PAIRS = 2**23


def close(ours: Tensor, theirs: Tensor, spread: Tensor | None = None) -> Tensor:
    """For each column, whether the two agree on every row."""
    spread = np.ptp(theirs, axis=0) if spread is None else spread
    room = TOLERANCE * spread + ROUNDING * np.abs(theirs).max(axis=0) + 1e-9
    return np.asarray((np.abs(ours - theirs) <= room).all(axis=0))


@dataclass(frozen=True)
class Columns:
    picks: Tensor
    scale: Tensor
    shift: Tensor

    def __call__(self, rows: Tensor) -> Tensor:
        return np.asarray(np.where(self.scale == 0, 0, rows[:, self.picks]) * self.scale + self.shift)


def _line(x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """Through the lowest and the highest row of each column of `x`. All other rows are left to verify it."""
    low, high, columns = x.argmin(axis=0), x.argmax(axis=0), np.arange(x.shape[1])
    run = x[high, columns] - x[low, columns]
    scale = np.where(run > 0, (y[high, columns] - y[low, columns]) / run, 0)
    return scale, y[low, columns] - np.where(scale == 0, 0, scale * x[low, columns])


def _unit(table: Tensor) -> Tensor:
    centred = table - table.mean(axis=0)
    return np.asarray(np.nan_to_num(centred / np.linalg.norm(centred, axis=0), posinf=0, neginf=0))


def _selections(source: Tensor, target: Tensor, search: bool) -> Iterator[Tensor]:
    has, wants = source.shape[1], target.shape[1]
    if wants <= has:
        yield np.arange(wants)
    if wants < has:
        yield np.arange(has - wants, has)
    if search and has * wants <= _MOST_PAIRS:
        yield np.abs(_unit(source).T @ _unit(target)).argmax(axis=0)


def match(
    source: Tensor, target: Tensor, *, search: bool = True, spread: Tensor | None = None
) -> Columns | None:
    """The simplest such map, if any. Without `search`, only the first or the last columns, in order."""
    for picks in _selections(source, target, search):
        chosen = source[:, picks]
        # One line for all columns comes first: it also holds for a pixel that is dark in every probe.
        for scale, shift in (_line(chosen.reshape(-1, 1), target.reshape(-1, 1)), _line(chosen, target)):
            found = Columns(picks, *(np.broadcast_to(part, picks.shape) for part in (scale, shift)))
            if close(found(source), target, spread).all():
                return found
    return None

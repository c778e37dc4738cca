"""Reads generated pictures by their nearest neighbours among real ones."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from grader.tasks.images import directions
from grader.tasks.labels import NO_CLASS
from grader.tasks.scaling import Rows, spread

KNOWN = 4000
NEIGHBOURS = 7
AGREEING = 5
STRICTNESS = 0.1
"""A picture must be as like its nearest real one as all but this share of real ones are."""


@dataclass(frozen=True)
class Judge:
    mean: Rows
    known: Rows
    classes: Rows
    likeness: float

    @classmethod
    def of(cls, pictures: Rows, classes: Rows, top: float) -> Self:
        # Measured from the mean picture, a blur that is a little like everything is like nothing.
        rows = spread(pictures, KNOWN).astype(np.float32) / top
        mean = rows.mean(0)
        known = directions(rows - mean)
        nearest = np.partition(spread(known, KNOWN // 10) @ known.T, -2, axis=1)[:, -2]
        return cls(mean, known, spread(classes, KNOWN), float(np.quantile(nearest, STRICTNESS)))

    def read(self, pictures: Rows) -> Rows:
        """Each picture's class, or `NO_CLASS`."""
        alike = directions(np.nan_to_num(pictures).astype(np.float32) - self.mean) @ self.known.T
        nearest = np.argpartition(alike, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
        votes = np.eye(self.classes.max() + 1)[self.classes[nearest]].sum(1)
        sure = (votes.max(1) >= AGREEING) & (alike.max(1) >= self.likeness)
        return np.where(sure, votes.argmax(1), NO_CLASS)


def generation(read: Rows, classes: int) -> dict[str, float]:
    shares = np.bincount(read[read != NO_CLASS], minlength=classes) / len(read)
    return {
        "recognisable": float(shares.sum()),
        "coverage": float(np.mean(shares >= 0.1 / classes)),
        "generation": float(np.minimum(shares, 1 / classes).sum()),
    }

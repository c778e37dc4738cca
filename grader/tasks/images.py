"""Small measures of pictures that students supply or networks draw."""

import numpy as np

from grader.tasks.scaling import Rows, flat

SMOOTH = 0.3
"""Neighbouring pixels correlate better than this in photographs and drawings, and not at all in noise."""


def levels(pictures: Rows) -> Rows:
    """From 0 to 1, if they ran from 0 to 255."""
    return pictures / 255 if pictures.max(initial=0) > 2 else pictures


def directions(rows: Rows) -> Rows:
    """Each row at unit length; a row of zeros stays one."""
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


def _centred(pictures: Rows) -> Rows:
    rows = np.nan_to_num(pictures.reshape(len(pictures), int(np.prod(pictures.shape[1:]))))
    return directions(rows - rows.mean(1, keepdims=True))


def correlations(these: Rows, those: Rows) -> Rows:
    """Of each of `these` with each of `those`."""
    return np.asarray(_centred(these) @ _centred(those).T)


def noise(pictures: Rows) -> bool:
    """For `(n, height, width, ...)`."""
    alike = flat(_centred(pictures[:, 1:]) * _centred(pictures[:, :-1])).sum(1)
    return bool(np.median(alike) < SMOOTH)

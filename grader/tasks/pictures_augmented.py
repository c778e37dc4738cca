"""The augmented samples that a student shows: a picture, then its copies."""

from contextlib import suppress

import numpy as np

from grader.evidence import Items, Numbers, Value
from grader.measurements import TaskMeasurement
from grader.message import msg
from grader.pictures import Images, Strip
from grader.tasks import images
from grader.tasks.base import Setting
from grader.tasks.parts import Parts
from grader.tasks.pictures_album import UNKNOWN, Album
from grader.tasks.scaling import Rows, flat, pixels

FEWEST_COPIES = 4
MOST_SAMPLES = 12
SIDE = 96
CHANGED = 0.01
"""The mean change of a pixel, from 0 to 1, that makes another picture."""


def _picture(array: Rows) -> Rows:
    picture = np.atleast_3d(np.nan_to_num(array.astype(np.float32)))
    picture = (picture.transpose(1, 2, 0) if len(picture) == 3 else picture)[:, :, :3]
    return images.levels(picture) if picture.min() >= 0 else (picture - picture.min()) / np.ptp(picture)


def _resized(picture: Rows, shape: tuple[int, ...]) -> Rows:
    down, across = (((np.arange(n) + 0.5) * picture.shape[i] / n).astype(int) for i, n in enumerate(shape))
    return np.asarray(picture[down][:, across])


def samples(value: Value) -> Rows:
    """Pictures in any usual layout as `(n, height, width, channels)`, from 0 to 1. Raises `ValueError`."""
    members = value.items[:MOST_SAMPLES] if isinstance(value, Items) else (value,)
    found: list[Rows] = []
    for array in (member.array.squeeze() for member in members if isinstance(member, Numbers)):
        one = array.ndim < 3 or (array.ndim == 3 and (len(array) == 3 or array.shape[2] in (3, 4)))
        found += [array] if one else list(array[:MOST_SAMPLES])
    pictures = [_picture(array) for array in found[:MOST_SAMPLES] if array.size]
    if not pictures or any(p.ndim != 3 or p.shape[2] == 2 or min(p.shape[:2]) < 8 for p in pictures):
        raise ValueError("not pictures")
    # The original is often larger than the copies made for the network, and in colour when they are not.
    shape = tuple(min(side, SIDE) for side in pictures[-1].shape[:2])
    alike = np.broadcast_arrays(*(_resized(picture, shape) for picture in pictures))
    return np.asarray(np.nan_to_num(alike))


def new(shown: Rows, album: Album) -> float:
    """The share of the copies that are not blank, noise, an earlier sample, or just another photograph."""
    if images.noise(shown[1:]):
        return 0.0
    rows, served = flat(shown), album.find(shown)
    count = sum(
        rows[i].std() > CHANGED
        and np.abs(rows[:i] - rows[i]).mean(1).min() > CHANGED
        and (served[i] == served[0] or UNKNOWN in (served[i], served[0]))
        for i in range(1, len(rows))
    )
    return float(count / max(len(rows) - 1, FEWEST_COPIES))


def measure(parts: Parts, album: Album, setting: Setting) -> TaskMeasurement:
    """The best set, marked or seen to come out of a generator."""
    tried = []
    for value in (*parts.values("augmented"), *parts.found("augmented")):
        with suppress(ValueError):
            if len(shown := samples(value)) > 1:
                tried.append((new(shown, album), shown))
    if not tried:
        note = msg(
            "No augmented samples were found. Put a picture and then {copies} or more augmented copies of it "
            "under `augmented` in `{answer}`.",
            copies=FEWEST_COPIES,
            answer=setting.marker("answer"),
        )
        return TaskMeasurement(metrics={"augmented": 0.0}, notes=(note,))
    share, shown = max(tried, key=lambda found: found[0])
    shape = shown.shape[1:] if shown.shape[3] == 3 else shown.shape[1:3]
    strip = Strip(label=msg("the original, then its copies"), images=pixels(shown, shape, 1))
    return TaskMeasurement(
        metrics={"augmented": share}, pictures=(Images(title=msg("Augmented samples"), strips=(strip,)),)
    )

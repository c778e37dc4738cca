"""Labelled pictures from the student's process: their test set, which may be photographs of their own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from grader.datasets.records import About
from grader.evidence import Snapshot, Value
from grader.measurements import TaskMeasurement, Verdict
from grader.message import joined, msg
from grader.network.analysis import describe
from grader.network.plan import plan
from grader.network.replay import ReplayError
from grader.pictures import Matrix
from grader.tasks import labels
from grader.tasks.architecture import Architecture
from grader.tasks.base import Setting
from grader.tasks.candidates import forward, inputs_of, origin
from grader.tasks.claims import FEWEST_ROWS, Claims, UnfoundedError, wrong_labels
from grader.tasks.class_claims import matrix_verdict
from grader.tasks.classification import counted
from grader.tasks.parts import Parts
from grader.tasks.pictures_album import UNKNOWN, Album, Frame
from grader.tasks.pictures_augmented import samples
from grader.tasks.scaling import Rows, flat
from grader.tasks.values import pair

MOST_IMAGES = 1000
MOST_CLASSES = 100


def _outputs(snapshot: Snapshot) -> int:
    return plan(snapshot.network).size(snapshot.network.outputs[0]) if snapshot.network else 0


def codes(snapshot: Snapshot, pictures: Rows, classes: int) -> Rows:
    """The output that wins for each picture. Raises `ValueError` if the network has other outputs."""
    if _outputs(snapshot) != classes and (_outputs(snapshot), classes) != (1, 2):
        raise ValueError("not one output for each class")
    outputs = forward(snapshot, pictures)
    if outputs.shape[1] == 1:
        assert snapshot.network is not None
        squashed = describe(snapshot.network).layers[-1].activation == "sigmoid"
        outputs = np.c_[np.full_like(outputs, 0.5 if squashed else 0), outputs]
    return np.where(np.isfinite(outputs).all(1), outputs.argmax(1), labels.NO_CLASS)


@dataclass(frozen=True)
class Trial:
    """A network on pictures that the student gave with their classes."""

    snapshot: Snapshot
    pictures: Rows
    """As `(n, height, width, channels)`."""
    truth: Rows
    answers: Rows
    count: int

    @classmethod
    def of(cls, snapshot: Snapshot, rows: Rows, targets: Rows) -> Self:
        """Raises `ValueError` unless the network takes these pictures and can answer with these classes."""
        frame = Frame.of(snapshot.network.shape) if snapshot.network else None
        count, targets = max(_outputs(snapshot), 2), flat(targets.astype(float))
        truth = targets.argmax(1) if targets.shape[1] == count else targets[:, 0]
        sized = rows.shape[1] == inputs_of(snapshot) and FEWEST_ROWS <= len(rows) <= MOST_IMAGES
        if not frame or not sized or count > MOST_CLASSES or not np.isin(truth, range(count)).all():
            raise ValueError("not pictures for this network with their classes")
        return cls(snapshot, frame.upright(rows), truth.astype(int), codes(snapshot, rows, count), count)

    @property
    def metrics(self) -> dict[str, float]:
        return counted(self.truth, self.answers, self.count)

    @property
    def matrix(self) -> Rows:
        return labels.confusion(self.truth, self.answers, self.count)

    def mislabelled(self, album: Album) -> int:
        """Of those that are served photographs, in whichever order the student numbers the classes."""
        rows = album.find(self.pictures)
        if not (served := rows != UNKNOWN).any() or self.count != len(album.data.classes):
            return 0
        truth, given = np.asarray(album.data.public.targets)[rows[served]], self.truth[served]
        return int((labels.decode(given, labels.decoding(given, truth, album.data)) != truth).sum())


def verdicts(claims: Claims, snapshot: Snapshot, album: Album, *, own: bool = False) -> dict[str, Verdict]:
    def recompute() -> dict[str, Verdict]:
        try:
            trial = Trial.of(snapshot, *claims.test())
        except ValueError:
            raise UnfoundedError(
                msg(
                    "`test` must hold up to {most} pictures as the network takes them, "
                    "and their classes counted from 0.",
                    most=MOST_IMAGES,
                )
            ) from None
        if not own and (wrong := trial.mislabelled(album)):
            raise wrong_labels(wrong, len(trial.truth))
        about = About(classes=tuple(map(str, range(trial.count)))) if own else album.data
        return {
            "accuracy": claims.share(trial.metrics["accuracy"]),
            "confusion_matrix": matrix_verdict(claims, trial.matrix, about),
        }

    found = claims.verdicts(("accuracy", "confusion_matrix"), recompute)
    # Nobody agrees on how to write a convolutional network's widths.
    return {key: verdict for key, verdict in found.items() if key != "architecture"}


def _trials(values: list[Value], snapshots: list[Snapshot]) -> Iterator[Trial]:
    for value, snapshot in product(values, snapshots):
        with suppress(ValueError, ReplayError):
            yield Trial.of(snapshot, *pair(value))


def _test(parts: Parts, setting: Setting) -> list[Value]:
    test = Claims.of(parts.evidence, setting, None).fields.get("test")
    return [] if test is None else [test]


def strangers(parts: Parts, snapshots: list[Snapshot], album: Album, setting: Setting) -> bool:
    """Whether the run was seen to work on pictures, and on none of the served ones."""
    seen = [trial.pictures for trial in _trials(_test(parts, setting), snapshots)]
    for value in (*parts.found("source"), *parts.values("augmented")):
        with suppress(ValueError):
            seen.append(samples(value)[:1])
    return bool(seen) and all(np.mean(album.find(pictures) == UNKNOWN) > 0.9 for pictures in seen)


def measure(
    parts: Parts, snapshots: list[Snapshot], architecture: Architecture, album: Album, setting: Setting
) -> TaskMeasurement:
    """On the student's own pictures, of which nobody knows how hard they are or if they were held out."""
    doubt = msg(
        "The network seems to be trained on the student's own pictures, which have no baseline. "
        "A person must judge."
    )
    given = [t for t in _trials(_test(parts, setting), snapshots) if np.ptp(t.truth)]
    trials = given or [t for t in _trials(parts.found("batch"), snapshots) if np.ptp(t.truth)]
    if not given:
        lacking = msg(
            "For a figure on pictures that were held out, put them under `test` in `{reported}`.",
            reported=setting.marker("reported"),
        )
        doubt = joined(doubt, lacking)
    if not trials:
        return TaskMeasurement(doubt=doubt)
    best = max(trials, key=lambda trial: trial.metrics["balanced_accuracy"])
    assert best.snapshot.network is not None
    structure = describe(best.snapshot.network)
    faults = architecture.faults(structure)
    title = (
        msg("Confusion matrix on the student's own test pictures")
        if given
        else msg("Confusion matrix on some of the student's own training pictures")
    )
    return TaskMeasurement(
        doubt=doubt,
        origin=origin(best.snapshot, parts.evidence),
        snapshot=best.snapshot.id,
        structure=structure,
        faults=faults,
        metrics=best.metrics,
        floor=dict.fromkeys(best.metrics, 1 / best.count),
        claims=verdicts(Claims.of(parts.evidence, setting, structure), best.snapshot, album, own=True),
        pictures=(Matrix(title=title, labels=tuple(map(str, range(best.count))), counts=best.matrix),),
    )

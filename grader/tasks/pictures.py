"""Tell the class of a photograph with a convolutional network, and show how training pictures were augmented.

Each network gets the pictures from their files, at its own size. So a *row* here is a picture's number:
the public ones first, then the hidden.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar, Literal

import numpy as np

from grader import datasets
from grader.datasets import Data, DataSet
from grader.errors import GraderError
from grader.evidence import Evidence, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement
from grader.message import Message, msg
from grader.pictures import Images, Matrix, Picture, Strip
from grader.tasks import labels, pictures_augmented, pictures_own
from grader.tasks.architecture import Architecture
from grader.tasks.base import Metric, Setting
from grader.tasks.candidates import Candidate, Reading, Supervised, no_network
from grader.tasks.claims import Claims
from grader.tasks.classification import LUCK, Classification, counted
from grader.tasks.contract import parts_contract
from grader.tasks.parts import Parts
from grader.tasks.pictures_album import Frame, album
from grader.tasks.scaling import Affine, Rows, spread

RANKED_ROWS = 48
GIVEN_ROWS = 130
MEASURED_ROWS = 400
MISREAD_SHOWN = 12
CONVINCING = 0.8
UNUSUAL_GAIN = 0.08
"""On so few pictures, a less usual scaling must do this much better to be believed."""
SIDES = (64, 48, 32, 128, 150, 224, 96, 100, 28)

_IMAGENET_MEAN, _IMAGENET_SPREAD = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
SCALES = (
    Affine(1 / 255),
    Affine(),
    Affine(2 / 255, -1.0),
    Affine(1 / 255 / _IMAGENET_SPREAD, -_IMAGENET_MEAN / _IMAGENET_SPREAD),
)


@lru_cache(maxsize=16)
def _decoded(spec: DataSet, seed: int, numbers: tuple[int, ...], frame: Frame, smooth: bool) -> Rows:
    data = datasets.load(spec, seed)
    paths = (*data.public.paths, *data.hidden.paths)
    files = datasets.Rows(np.empty(0), paths=tuple(paths[number] for number in numbers))
    return datasets.picture_rows(files, frame.height, frame.width, grey=frame.grey, smooth=smooth)


def _evenly(rows: datasets.Rows, most: int, first: int = 0) -> tuple[Rows, Rows]:
    """The numbers and classes of as many pictures of each class."""
    truth = np.asarray(rows.targets)
    classes = np.unique(truth)
    picked = np.concatenate(
        [spread(np.flatnonzero(truth == c), max(most // len(classes), 4)) for c in classes]
    )
    return picked + first, truth[picked]


class Pictures(Supervised):
    metrics: ClassVar = {
        **{name: Classification.metrics[name] for name in ("accuracy", "balanced_accuracy", "worst_recall")},
        "given_accuracy": Metric(label=msg("balanced accuracy on the given pictures"), higher_is_better=True),
        "augmented": Metric(
            label=msg("share of augmented samples that are new pictures"), higher_is_better=True
        ),
    }
    claims: ClassVar = ("accuracy", "confusion_matrix")

    kind: Literal["pictures"]
    data: DataSet
    architecture: Architecture = Architecture(require=("conv", "pool"), strict=True)

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _data(self, setting: Setting) -> Data:
        data = datasets.load(self.data, setting.seed)
        if len(data.classes) < 2 or not data.hidden.paths:
            raise GraderError(
                _(
                    "Task {task} needs a folder with a folder per class, and `withhold`, under `data`.",
                    task=setting.task,
                )
            )
        return data

    def probes(self, setting: Setting) -> Rows:
        return _evenly(self._data(setting).public, RANKED_ROWS)[0]

    def request(self, setting: Setting) -> Request:
        self._data(setting)
        shapes = [shape for side in SIDES for shape in ((3, side, side), (1, side, side))]
        return setting.request(parts=("augmented", "source", "batch"), shapes=shapes)

    def floor(self, setting: Setting) -> dict[str, float]:
        """The class whose mean colour is nearest."""
        data = self._data(setting)
        known, hidden = (rows.inputs.reshape(len(rows), -1, 3).mean(1) for rows in (data.public, data.hidden))
        means = np.array([known[data.public.targets == label].mean(0) for label in range(len(data.classes))])
        figures, given = (
            counted(
                np.asarray(rows.targets),
                np.linalg.norm(colours[:, None] - means, axis=2).argmin(1),
                len(means),
            )
            for rows, colours in ((data.hidden, hidden), (data.public, known))
        )
        figures["given_accuracy"] = given["balanced_accuracy"]
        # By bad luck, colour may do worse than a guess.
        return {name: max(value, 1 / len(means)) for name, value in figures.items()} | {"augmented": 0.0}

    def _reading(
        self, snapshot: Snapshot, frame: Frame, scale: Affine, smooth: bool, setting: Setting
    ) -> Reading:
        data = self._data(setting)

        def into(numbers: Rows) -> Rows:
            pictures = scale(_decoded(self.data, setting.seed, tuple(numbers.tolist()), frame, smooth))
            return pictures.transpose(0, 3, 1, 2) if frame.channels_first else pictures

        @lru_cache
        def codes(numbers: tuple[int, ...]) -> Rows:
            return pictures_own.codes(snapshot, into(np.array(numbers)), len(data.classes))

        ranked, truth = _evenly(data.public, RANKED_ROWS)
        table = labels.decoding(codes(tuple(ranked.tolist())), truth, data)
        return Reading(lambda numbers: labels.decode(codes(tuple(numbers.tolist())), table), into)

    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterator[Reading]:
        """Only the best: a large network is slow, so the search ends at the first that convinces."""
        frame = Frame.of(snapshot.network.shape) if snapshot.network else None
        if frame is None:
            return
        truth = _evenly(self._data(setting).public, RANKED_ROWS)[1]
        # Keras shrinks a picture by dropping pixels, and the others by averaging them.
        smooth = "keras" not in snapshot.framework.lower()
        best, most = None, -1.0
        with suppress(ValueError):
            for index, scale in enumerate(SCALES[: 3 if frame.grey else 4]):
                reading = self._reading(snapshot, frame, scale, smooth, setting)
                right = float(np.mean(reading.answer(self.probes(setting)) == truth))
                if right > most + UNUSUAL_GAIN * bool(index):
                    best, most = reading, right
                if most >= CONVINCING:
                    break
        if best:
            yield best

    def public_error(self, reading: Reading, setting: Setting) -> float:
        data = self._data(setting)
        numbers, truth = _evenly(data.public, RANKED_ROWS)
        return float(np.mean(reading.answer(numbers) != truth)) / (LUCK * (1 - 1 / len(data.classes)))

    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        raise ValueError("a function is never called on pictures")

    @np.errstate(all="ignore")
    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        parts, served = Parts.of(evidence, setting, "model"), album(self.data, setting.seed)
        if not (snapshots := parts.snapshots("model", "network")):
            return TaskMeasurement(failure=no_network(setting))
        found = self._best(evidence, setting, snapshots[::-1], lambda s: self.readings(s, evidence, setting))
        # Augmentation may be shown on any picture, so a network that reads ours well was trained on ours.
        unconvincing = found.metrics.get("given_accuracy", 0) < CONVINCING
        if unconvincing and pictures_own.strangers(parts, snapshots, served, setting):
            found = pictures_own.measure(parts, snapshots, self.architecture, served, setting)
        if found.failure:
            return found
        shown = pictures_augmented.measure(parts, served, setting)
        return found.model_copy(
            update={
                "metrics": found.metrics | shown.metrics,
                "notes": (*shown.notes, *found.notes),
                "pictures": (*found.pictures, *shown.pictures),
            }
        )

    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        data = self._data(setting)
        count = len(data.classes)
        numbers, truth = _evenly(data.hidden, MEASURED_ROWS, first=len(data.public))
        answers = candidate.reading.answer(numbers)
        given, given_truth = _evenly(data.public, GIVEN_ROWS)
        given_answers = candidate.reading.answer(given)
        fit = counted(given_truth, given_answers, count)["balanced_accuracy"]
        matrix = Matrix(
            title=msg("Confusion matrix on the withheld pictures"),
            labels=data.classes,
            counts=labels.confusion(truth, answers, count),
        )
        note = msg(
            "We measure on withheld pictures of these classes: {classes}. If you trained on pictures of "
            "your own, put the ones that you held out under `test` in `{reported}`.",
            classes=", ".join(data.classes),
            reported=setting.marker("reported"),
        )
        return TaskMeasurement(
            metrics=counted(truth, answers, count) | {"given_accuracy": fit},
            notes=(note,),
            claims=pictures_own.verdicts(claims, candidate.snapshot, album(self.data, setting.seed)),
            pictures=(matrix, *_misread(given, given_answers, data)),
        )

    def sizes(self, setting: Setting) -> Message:
        return msg(
            "It must take a picture, in colour or grey, and have one output for each of the {count} classes. "
            "For two classes, one output will do.",
            count=len(self._data(setting).classes),
        )

    def contract(self, setting: Setting, language: Language) -> str:
        parts = {
            "model": _("the trained network"),
            "augmented": _("one picture, then four or more augmented copies of it"),
        }
        claims = {
            "accuracy": _("the share of right answers"),
            "confusion_matrix": _("counts, with the true classes in rows"),
            "test": _(
                "the pair (pictures, classes) on which you got these figures, as the network takes them"
            ),
        }
        return parts_contract(setting, language, parts, claims)


def _misread(numbers: Rows, answers: Rows, data: Data) -> Iterator[Picture]:
    truth = np.asarray(data.public.targets)[numbers]
    if len(wrong := spread(np.flatnonzero(answers != truth), MISREAD_SHOWN)):
        previews = data.public.inputs[numbers[wrong]].reshape(len(wrong), *(data.image or ()))
        captions = tuple(f"{data.classes[truth[i]]} → {data.classes[answers[i]]}" for i in wrong)
        strip = Strip(label=msg("true → answered"), images=np.asarray(previews), captions=captions)
        yield Images(title=msg("Misread pictures among the given rows"), strips=(strip,))

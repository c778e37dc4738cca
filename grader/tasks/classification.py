"""Tell the class of a row of a table, or of a small picture."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from grader import datasets
from grader.datasets import Data, DataSet
from grader.errors import GraderError
from grader.evidence import Evidence, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, msg
from grader.network.glue import Glued
from grader.pictures import Images, Matrix, Picture, Strip, Table
from grader.tasks import labels, scaling
from grader.tasks.base import Metric, Setting
from grader.tasks.candidates import Candidate, Mapping, Reading, Supervised, forward, inputs_of
from grader.tasks.claims import Claims
from grader.tasks.class_claims import claimed_rows, matrix_verdict
from grader.tasks.contract import contract, test_rows
from grader.tasks.scaling import Affine, Rows, flat, spread

RANKED_ROWS = 400
PROBE_NUMBERS = 100_000
MISREAD_SHOWN = 16
LUCK = 0.6
"""The best reading of an untrained network may err this much less than a constant answer."""


@cache
def _ranked(spec: DataSet, seed: int) -> tuple[Rows, Rows]:
    """Public rows of every class alike, in mixed order."""
    rows = datasets.load(spec, seed).public
    assert rows.targets is not None
    classes = np.unique(rows.targets)
    share = max(RANKED_ROWS // len(classes), 5)
    picked = np.concatenate([spread(np.flatnonzero(rows.targets == label), share) for label in classes])
    picked = np.random.default_rng(0).permutation(picked)
    return np.asarray(rows.inputs[picked], float), rows.targets[picked]


@cache
def _usual(spec: DataSet, seed: int) -> list[Mapping]:
    data = datasets.load(spec, seed)
    rows = spread(data.public.inputs, 3000)
    found: list[Mapping] = [*scaling.usual(rows)]
    found.append(lambda x: x / np.maximum(np.linalg.norm(x, axis=1, keepdims=True), 1e-12))
    if data.image and len(data.image) == 2:
        # keras.utils.normalize, along either side of the picture.
        found += [partial(_unit_lines, data.image, axis) for axis in (1, 2)]
    return found


def _unit_lines(shape: tuple[int, ...], axis: int, rows: Rows) -> Rows:
    pictures = rows.reshape(len(rows), *shape)
    return flat(pictures / np.maximum(np.linalg.norm(pictures, axis=axis, keepdims=True), 1e-12))


class Classification(Supervised):
    metrics: ClassVar = {
        "accuracy": Metric(label=msg("accuracy"), higher_is_better=True),
        "balanced_accuracy": Metric(label=msg("balanced accuracy"), higher_is_better=True),
        "worst_recall": Metric(label=msg("recall of the worst class"), higher_is_better=True),
        "cross_entropy": Metric(label=msg("cross-entropy")),
        "r2": Metric(label=msg("mean R² of the outputs"), higher_is_better=True),
        "rmse": Metric(label=msg("root mean squared error of the outputs")),
    }
    claims: ClassVar = ("architecture", "loss", "accuracy", "confusion_matrix")

    kind: Literal["classification"]
    data: DataSet
    floor_method: Literal["nearest-mean", "constant"] = Field(
        "nearest-mean", description="The method at which marks fall to zero."
    )
    per_output: bool = Field(False, description="Whether the report shows R² and RMSE of each output.")

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _data(self, setting: Setting) -> Data:
        data = datasets.load(self.data, setting.seed)
        if len(data.classes) < 2 or not len(data.hidden.inputs):
            raise GraderError(
                _("Task {task} needs a `target` of classes and `withhold` under `data`.", task=setting.task)
            )
        return data

    def probes(self, setting: Setting) -> Rows:
        self._data(setting)
        rows = _ranked(self.data, setting.seed)[0]
        return rows[: max(PROBE_NUMBERS // rows[0].size, 64)].astype(
            "float32" if rows[0].size > 100 else "float64"
        )

    def request(self, setting: Setting) -> Request:
        probes, image = self.probes(setting), self._data(setting).image
        shapes = [(probes[0].size,), *([image, (1, *image), (*image, 1)] if image else [])]
        return setting.request(probes=probes, shapes=tuple(shapes))

    def _reading(self, raw: Mapping, into: Mapping, setting: Setting) -> Iterator[Reading]:
        data = self._data(setting)
        rows, truth = _ranked(self.data, setting.seed)
        with suppress(ValueError):
            found, final = labels.codes(raw(rows), data)
            table = None if final else labels.decoding(found, truth, data)

            def answer(rows: Rows) -> Rows:
                found = labels.codes(raw(rows), data)[0]
                return found if table is None else labels.decode(found, table)

            yield Reading(answer, into)

    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterator[Reading]:
        data = self._data(setting)
        if inputs_of(snapshot) != data.public.inputs[0].size:
            return
        outs = [Affine()]
        if forward(snapshot, np.zeros((2, inputs_of(snapshot)))).shape[1] == 1:
            # One output may be a logit, or the class's code scaled to [0, 1].
            outs.append(Affine(1.0, 0.5) if len(data.classes) == 2 else Affine(len(data.classes) - 1.0))
        scales: list[Mapping] = [*scaling.students(evidence, snapshot, inputs_of(snapshot))]
        for scale in scales + _usual(self.data, setting.seed):
            for out in outs:

                def into(rows: Rows, scale: Mapping = scale) -> Rows:
                    return scale(flat(rows).astype(float))

                def raw(rows: Rows, into: Mapping = into, out: Affine = out) -> Rows:
                    return out(forward(snapshot, into(rows)))

                yield from self._reading(raw, into, setting)

    def glued_readings(self, glued: Glued, setting: Setting) -> Iterator[Reading]:
        return self._reading(glued, glued.into, setting)

    def public_error(self, reading: Reading, setting: Setting) -> float:
        rows, truth = _ranked(self.data, setting.seed)
        count = len(self._data(setting).classes)
        right = counted(truth, reading.answer(rows), count)["balanced_accuracy"]
        return (1 - right) / (LUCK * (1 - 1 / count))

    def tie_break(self, candidate: Candidate, setting: Setting) -> float:
        """A ReLU network gives nearly the same classes at any scale of its input, but not the same loss."""
        rows, truth = _ranked(self.data, setting.seed)
        return labels.cross_entropy(self._chances(candidate, rows, setting), truth)

    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        data = self._data(setting)
        truth = _ranked(self.data, setting.seed)[1][: len(self.probes(setting))]
        found, final = labels.codes(answers, data)
        found = found.reshape(len(truth))
        found = found if final else labels.decode(found, labels.decoding(found, truth, data))
        return counted(truth, found, len(data.classes))

    def floor(self, setting: Setting) -> dict[str, float]:
        data = self._data(setting)
        count, truth = len(data.classes), data.hidden.targets
        rows, classes = (
            spread(part, 10_000) for part in (data.public.inputs, np.asarray(data.public.targets))
        )
        assert truth is not None
        chances = np.tile(np.bincount(classes, minlength=count) / len(classes), (len(truth), 1))
        if self.floor_method == "nearest-mean":
            scale = Affine() if data.image else scaling.standard(flat(rows), 0)
            rows, hidden = scale(flat(rows).astype(float)), scale(flat(data.hidden.inputs).astype(float))
            means = np.array([rows[classes == label].mean(0) for label in range(count)])
            nearness = hidden @ means.T - (means**2).sum(1) / 2
            # Its softmax at the best of these temperatures gives the floor a loss too.
            tried = (
                labels.probabilities(nearness / nearness.std() * heat - 1)
                for heat in np.geomspace(0.5, 50, 12)
            )
            chances = min(tried, key=lambda tried: labels.cross_entropy(tried, truth))
        return counted(truth, chances.argmax(1), count) | _soft(truth, chances)

    def _chances(self, candidate: Candidate, rows: Rows, setting: Setting) -> Rows:
        """Class probabilities in our order; certainty, for a network that has no output per class."""
        data, reading = self._data(setting), candidate.reading
        count = len(data.classes)
        ranked = _ranked(self.data, setting.seed)[0]
        sums = any(layer.kind == "distance" for layer in candidate.structure.layers)

        def of(rows: Rows) -> Rows:
            return labels.probabilities(forward(candidate.snapshot, reading.into(rows)), sums=sums)

        chances = of(ranked)
        if chances.shape[1] == count:
            table = labels.decoding(chances.argmax(1), np.maximum(reading.answer(ranked), 0), data)
            if sorted(table) == list(range(count)):
                return of(rows)[:, np.argsort(table)]
        return np.asarray(np.eye(count)[reading.answer(rows)])

    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        data, reading = self._data(setting), candidate.reading
        count, truth = len(data.classes), data.hidden.targets
        assert truth is not None
        answers = reading.answer(data.hidden.inputs)
        chances = self._chances(candidate, data.hidden.inputs, setting)

        def recompute() -> dict[str, Verdict]:
            rows, given = claimed_rows(claims, data, reading.into)
            found = reading.answer(rows)
            verdicts = {
                "accuracy": claims.share(float(np.mean(found == given))),
                "confusion_matrix": matrix_verdict(claims, labels.confusion(given, found, count), data),
            }
            if "loss" in claims.fields:
                soft = self._chances(candidate, rows, setting)
                verdicts["loss"] = claims.loss(
                    *(labels.cross_entropy(soft, given, least) for least in (1e-7, 1e-300))
                )
            return verdicts

        title = msg("Confusion matrix on the withheld rows")
        matrix = Matrix(
            title=title, labels=tuple(data.classes), counts=labels.confusion(truth, answers, count)
        )
        note = msg(
            "We measure on rows that your copy of the data lacks. It has repeats in their place, "
            "so your own test figure may be higher than ours."
        )
        return TaskMeasurement(
            metrics=counted(truth, answers, count) | _soft(truth, chances),
            notes=(note,),
            claims=claims.verdicts(self.claims, recompute),
            pictures=(matrix, *self._outputs(truth, chances, data), *_misread(reading, data)),
        )

    def _outputs(self, truth: Rows, chances: Rows, data: Data) -> Iterator[Picture]:
        if self.per_output:
            figures = zip(data.classes, *_per_output(truth, chances), strict=True)
            rows = tuple((name, f"{r2:.3f}", f"{rmse:.3f}") for name, r2, rmse in figures)
            header = (msg("class"), msg("R²"), msg("RMSE"))
            yield Table(title=msg("Each output on the withheld rows"), header=header, rows=rows)

    def sizes(self, setting: Setting) -> Message:
        data = self._data(setting)
        inputs, outputs = data.public.inputs[0].size, len(data.classes)
        return msg("Inputs needed: {inputs}; outputs: {outputs}.", inputs=inputs, outputs=outputs)

    def contract(self, setting: Setting, language: Language) -> str:
        answer = _(
            "Your trained network, or a function that takes raw rows, scales them and gives their classes."
        )
        claims = {
            "loss": _("the cross-entropy"),
            "accuracy": _("the share of right answers"),
            "confusion_matrix": _("counts, with the true classes in rows"),
            "test": test_rows(),
        }
        return contract(setting, language, answer, claims)


def counted(truth: Rows, answers: Rows, count: int) -> dict[str, float]:
    recalls = labels.recalls(labels.confusion(truth, answers, count), truth)
    return {
        "accuracy": float(np.mean(truth == answers)),
        "balanced_accuracy": float(recalls.mean()),
        "worst_recall": float(recalls.min()),
    }


def _per_output(truth: Rows, chances: Rows) -> tuple[Rows, Rows]:
    wanted = np.eye(chances.shape[1])[truth]
    squared = ((chances - wanted) ** 2).mean(0)
    return 1 - squared / np.maximum(wanted.var(0), 1e-6), np.sqrt(squared)


def _soft(truth: Rows, chances: Rows) -> dict[str, float]:
    r2, rmse = _per_output(truth, chances)
    loss = labels.cross_entropy(chances, truth)
    return {"cross_entropy": loss, "r2": float(r2.mean()), "rmse": float(np.sqrt((rmse**2).mean()))}


def _misread(reading: Reading, data: Data) -> Iterator[Picture]:
    """From the end of the public rows, where a data set keeps its test part."""
    if data.image and data.public.targets is not None:
        rows, truth = data.public.inputs[-1500:], data.public.targets[-1500:]
        answers = reading.answer(rows)
        if len(wrong := np.flatnonzero(answers != truth)[:MISREAD_SHOWN]):
            images = scaling.pixels(rows[wrong], data.image, float(rows.max()))
            captions = tuple(f"{data.classes[truth[i]]} → {data.classes[answers[i]]}" for i in wrong)
            strip = Strip(label=msg("true → answered"), images=images, captions=captions)
            yield Images(title=msg("Misread pictures among the given rows"), strips=(strip,))

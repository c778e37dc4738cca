"""Pass rows through a narrow code and get them back."""

import math
from collections.abc import Iterator
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from grader import datasets
from grader.datasets import DataSet
from grader.evidence import Evidence, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, msg
from grader.pictures import Images, Picture, Strip
from grader.tasks import scaling
from grader.tasks.base import Metric, Setting
from grader.tasks.candidates import Candidate, Reading, Supervised, forward, inputs_of
from grader.tasks.claims import Claims, locate, unknown_rows
from grader.tasks.contract import contract, test_rows
from grader.tasks.scaling import Rows, flat, spread

RANKED_ROWS = 200
SHOWN = 26


class Autoencoder(Supervised):
    metrics: ClassVar = {
        "pixels": Metric(label=msg("share of pixels right"), higher_is_better=True),
        "nearest": Metric(label=msg("share of pictures nearest their own"), higher_is_better=True),
        "mse_share": Metric(label=msg("mean squared error as a share of the mean picture's")),
        "code_width": Metric(label=msg("width of the code")),
    }
    claims: ClassVar = ("architecture", "loss")
    exclusive_variants: ClassVar = True

    kind: Literal["autoencoder"]
    data: DataSet = Field(description="Measured on the withheld rows, or on all if none is withheld.")
    first_columns: tuple[int, ...] = Field(
        (), description="How many leading columns may stand for the whole row."
    )
    picture: tuple[int, int] | None = Field(
        None, description="The height and width that the leading columns draw."
    )

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _rows(self, setting: Setting) -> tuple[Rows, Rows]:
        """The public rows, and those to measure on."""
        data = datasets.load(self.data, setting.seed)
        public = flat(spread(data.public.inputs, 3000)).astype(float)
        return public, flat(spread(data.hidden.inputs, 1000)).astype(float) if len(
            data.hidden.inputs
        ) else public

    def _widths(self, setting: Setting) -> set[int]:
        return {self._rows(setting)[0].shape[1], *self.first_columns}

    def probes(self, setting: Setting) -> Rows:
        return spread(self._rows(setting)[0], RANKED_ROWS)

    def request(self, setting: Setting) -> Request:
        shapes = tuple((width,) for width in sorted(self._widths(setting), reverse=True))
        return setting.request(probes=self.probes(setting), shapes=shapes)

    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterator[Reading]:
        width = inputs_of(snapshot)
        if width not in self._widths(setting):
            return
        public = self._rows(setting)[0][:, :width]
        for scale in [*scaling.usual(public), *scaling.students(evidence, snapshot, width)]:
            for logits in (False, True):

                def into(rows: Rows, scale: scaling.Affine = scale) -> Rows:
                    return scale(rows[:, :width])

                def answer(rows: Rows, scale: scaling.Affine = scale, logits: bool = logits) -> Rows:
                    left = forward(snapshot, scale(rows[:, :width]))
                    return scale.undo(1 / (1 + np.exp(-left)) if logits else left)

                yield Reading(answer, into)

    def _metrics(self, answers: Rows, rows: Rows, setting: Setting) -> dict[str, float]:
        answers = flat(answers).astype(float)
        if len(answers) != len(rows) or answers.shape[1] not in self._widths(setting):
            raise ValueError("not a reconstruction")
        rows, public = (part[:, : answers.shape[1]] for part in (rows, self._rows(setting)[0]))
        middle = (public.min() + public.max()) / 2
        distances = (rows**2).sum(1) - 2 * answers @ rows.T
        return {
            "pixels": float(np.mean((answers > middle) == (rows > middle))),
            "nearest": float(np.mean((rows[distances.argmin(1)] == rows).all(1))),
            "mse_share": float(np.mean((answers - rows) ** 2) / np.mean((public.mean(0) - rows) ** 2)),
        }

    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        return self._metrics(answers, self.probes(setting), setting)

    def public_error(self, reading: Reading, setting: Setting) -> float:
        return self.provisional(reading.answer(self.probes(setting)), setting)["mse_share"]

    def floor(self, setting: Setting) -> dict[str, float]:
        public, rows = self._rows(setting)
        mean = np.tile(public.mean(0), (len(rows), 1))
        return self._metrics(mean, rows, setting) | {"code_width": float(min(self._widths(setting)))}

    def rank(self, candidate: Candidate) -> float:
        """Of the networks that reconstruct well, the narrowest is the answer; one that compresses
        nothing never is."""
        if candidate.structure.code_width >= inputs_of(candidate.snapshot):
            return 1e6
        return max(candidate.error, 0.03) + 1e-4 * candidate.structure.code_width

    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        public, rows = self._rows(setting)
        reading, code = candidate.reading, candidate.structure.code_width
        answers = flat(reading.answer(rows)).astype(float)

        def recompute() -> dict[str, Verdict]:
            given = public
            if rows is not public:
                given = claims.test()[0]
                table = datasets.load(self.data, setting.seed).public.inputs
                if unknown := sum(not len(found) for found in locate(given, table)):
                    raise unknown_rows(unknown, len(given))
            back = flat(reading.answer(given)).astype(float)
            entered = flat(reading.into(given))
            left = forward(candidate.snapshot, entered)
            # An error in the network's own units is as true as one in the data's.
            own = [float(np.mean((left - entered) ** 2))] if left.shape == entered.shape else []
            return {"loss": claims.loss(float(np.mean((back - given[:, : back.shape[1]]) ** 2)), *own)}

        failure = None
        if code >= min(answers.shape[1], inputs_of(candidate.snapshot)):
            failure = msg(
                "There is no compression: the narrowest cut through the network carries {code} numbers, for "
                "{inputs} inputs. Narrow the code, and let no connection go round it.",
                code=code,
                inputs=inputs_of(candidate.snapshot),
            )
        return TaskMeasurement(
            failure=failure,
            metrics=self._metrics(answers, rows, setting) | {"code_width": float(code)},
            claims=claims.verdicts(self.claims, recompute),
            pictures=tuple(self._pictures(reading, setting)),
        )

    def _pictures(self, reading: Reading, setting: Setting) -> Iterator[Picture]:
        shape = self.picture or datasets.load(self.data, setting.seed).image
        rows = self._rows(setting)[0][:SHOWN]
        back = flat(reading.answer(rows)).astype(float)
        if shape and back.shape[1] >= math.prod(shape):
            strips = (
                Strip(label=label, images=255 - scaling.pixels(part, shape, float(rows.max())))
                for label, part in ((msg("original"), rows), (msg("reconstruction"), back))
            )
            yield Images(title=msg("Originals and reconstructions"), strips=tuple(strips))

    def sizes(self, setting: Setting) -> Message:
        widths = " / ".join(map(str, sorted(self._widths(setting))))
        return msg("Inputs needed: {inputs}; outputs: {outputs}.", inputs=widths, outputs=widths)

    def contract(self, setting: Setting, language: Language) -> str:
        answer = _(
            "Your whole trained autoencoder, or a function that takes raw rows and gives them back through "
            "it."
        )
        rows = {"test": test_rows()} if self.data.withhold else {}
        return contract(setting, language, answer, {"loss": _("the mean squared error"), **rows})

"""What tasks that answer each row with one number share: fitting a formula, and regression on a table."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from grader.evidence import Evidence, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, msg
from grader.pictures import Picture
from grader.tasks import scaling
from grader.tasks.base import Metric, Setting
from grader.tasks.candidates import Candidate, Reading, Supervised, forward, inputs_of
from grader.tasks.claims import Claims
from grader.tasks.contract import contract, test_rows
from grader.tasks.scaling import Affine, Rows, spread

RANKED_ROWS = 200


def column(answers: Rows, rows: int) -> Rows:
    """One number a row. Raises `ValueError` otherwise."""
    return answers.astype(float).reshape(rows)


def mse(answers: Rows, targets: Rows) -> float:
    return float(np.mean((column(answers, len(targets)) - targets) ** 2))


def _answer(snapshot: Snapshot, into: Affine, out: Affine, rows: Rows) -> Rows:
    return out.undo(forward(snapshot, into(rows)))


class Numeric(Supervised):
    metrics: ClassVar = {
        "mse": Metric(label=msg("mean squared error")),
        "mse_share": Metric(label=msg("mean squared error as a share of the floor's")),
    }
    claims: ClassVar = ("architecture", "loss")

    @abstractmethod
    def public(self, setting: Setting) -> tuple[Rows, Rows]: ...

    @abstractmethod
    def hidden(self, setting: Setting) -> tuple[Rows, Rows]: ...

    @abstractmethod
    def floor_answers(self, rows: Rows, setting: Setting) -> Rows: ...

    @abstractmethod
    def verify(self, inputs: Rows, targets: Rows, setting: Setting) -> None:
        """Raise `UnfoundedError` unless these are rows of the task."""

    @abstractmethod
    def picture(self, reading: Reading, setting: Setting) -> Picture: ...

    def scalings(self, rows: Rows) -> list[Affine]:
        return scaling.usual(rows)

    def probes(self, setting: Setting) -> Rows:
        return spread(self.public(setting)[0], RANKED_ROWS)

    def request(self, setting: Setting) -> Request:
        probes = self.probes(setting)
        return setting.request(probes=probes, shapes=(probes.shape[1:],))

    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterator[Reading]:
        inputs, targets = self.public(setting)
        if inputs_of(snapshot) != inputs.shape[1]:
            return
        outs = [*scaling.usual(targets), *scaling.students(evidence, snapshot, 1, last=True)]
        ranked, wanted = self.probes(setting), spread(targets, RANKED_ROWS)
        for into in [*self.scalings(inputs), *scaling.students(evidence, snapshot, inputs.shape[1])]:
            left = forward(snapshot, into(ranked))
            if left.shape[1] != 1:
                return
            out = outs[int(np.argmin([mse(out.undo(left), wanted) for out in outs]))]
            yield Reading(partial(_answer, snapshot, into, out), into)

    def _metrics(self, answers: Rows, inputs: Rows, targets: Rows, setting: Setting) -> dict[str, float]:
        error = mse(answers, targets)
        return {
            "mse": error,
            "mse_share": error / max(mse(self.floor_answers(inputs, setting), targets), 1e-30),
        }

    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        targets = spread(self.public(setting)[1], RANKED_ROWS)
        return self._metrics(answers, self.probes(setting), targets, setting)

    def public_error(self, reading: Reading, setting: Setting) -> float:
        return self.provisional(reading.answer(self.probes(setting)), setting)["mse_share"]

    def floor(self, setting: Setting) -> dict[str, float]:
        inputs, targets = self.hidden(setting)
        return self._metrics(self.floor_answers(inputs, setting), inputs, targets, setting)

    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        reading = candidate.reading

        def recompute() -> dict[str, Verdict]:
            rows, claimed = claims.test()
            self.verify(rows, claimed, setting)
            return {"loss": claims.loss(mse(reading.answer(rows), column(claimed, len(rows))))}

        inputs, targets = self.hidden(setting)
        return TaskMeasurement(
            metrics=self._metrics(reading.answer(inputs), inputs, targets, setting),
            claims=claims.verdicts(self.claims, recompute),
            pictures=(self.picture(reading, setting),),
        )

    def sizes(self, setting: Setting) -> Message:
        return msg(
            "Inputs needed: {inputs}; outputs: {outputs}.", inputs=self.probes(setting).shape[1], outputs=1
        )

    def contract(self, setting: Setting, language: Language) -> str:
        answer = _(
            "Your trained network, or a function that takes raw rows, scales them, calls it and scales back."
        )
        return contract(setting, language, answer, {"loss": _("the mean squared error"), "test": test_rows()})

"""Answer 0 or 1 on each of a few given rows: a pulse train, a truth table."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from grader.base import Frozen
from grader.evidence import Evidence, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, msg
from grader.network.glue import Glued
from grader.pictures import Picture, Plot, Series, Table
from grader.tasks import scaling
from grader.tasks.base import Metric, Setting
from grader.tasks.candidates import Candidate, Mapping, Reading, Supervised, forward, inputs_of
from grader.tasks.claims import Claims
from grader.tasks.contract import contract
from grader.tasks.scaling import Rows, flat

FEWEST_PROBES = 64
CLEARLY_NEGATIVE = -0.3


class Grid(Frozen):
    start: float
    step: float = Field(gt=0)
    count: int = Field(gt=1, le=10_000)


def _levels(answers: Rows) -> Rows:
    """Each row's answer as one number, which is above one half for a 1."""
    answers = flat(answers)
    if answers.dtype.kind in "US":
        names = sorted(set(answers.ravel().tolist()))
        return np.array([name in ("1", "True", "TRUE") or name in names[1:] for name in answers[:, 0]], float)
    if answers.shape[1] > 2:
        raise ValueError("more than two outputs")
    answers = answers.astype(float)
    return answers[:, 0] if answers.shape[1] == 1 else (1 + answers[:, 1] - answers[:, 0]) / 2


def _read(raw: Mapping, signed: bool, inverted: bool, rows: Rows) -> Rows:
    levels = _levels(raw(rows))
    levels = (levels + 1) / 2 if signed else levels
    return 1 - levels if inverted else levels


class Patterns(Supervised):
    metrics: ClassVar = {"right": Metric(label=msg("share of right answers"), higher_is_better=True)}
    claims: ClassVar = ("architecture", "accuracy")
    exclusive_variants: ClassVar = True

    kind: Literal["patterns"]
    points: Grid | None = Field(None, description="The inputs, as evenly spaced numbers.")
    bits: int | None = Field(
        None, gt=0, le=12, description="The inputs, as every row of that many bits, in order."
    )
    rows: tuple[str, ...] = Field((), description='The inputs, as strings of bits such as "0110".')
    targets: str = Field(
        pattern="^[01]*(01|10)[01]*$", description="Zeros and ones, repeated along the inputs."
    )
    either_way: bool = Field(False, description="Whether the student chooses which class is the 1.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(map(bool, (self.points, self.bits, self.rows))) != 1:
            raise ValueError(_("Give exactly one of `points`, `bits` and `rows`."))
        if len({len(row) for row in self.rows}) > 1 or set("".join(self.rows)) - {"0", "1"}:
            raise ValueError(_("`rows` must be strings of 0 and 1, all of one length."))
        return self

    def table(self) -> tuple[Rows, Rows]:
        if self.points:
            inputs = (self.points.start + self.points.step * np.arange(self.points.count))[:, None]
        else:
            inputs = np.array(
                [[*map(int, row)] for row in self.rows or product("01", repeat=self.bits or 0)], float
            )
        return inputs, np.resize([*map(int, self.targets)], len(inputs))

    def probes(self, setting: Setting) -> Rows:
        """The rows, and shuffled repeats: glue is fitted on some probes and verified on the others."""
        inputs = self.table()[0]
        repeats = np.random.default_rng(0).permutation(np.tile(inputs, (FEWEST_PROBES // len(inputs), 1)))
        return np.concatenate([inputs, repeats])

    def request(self, setting: Setting) -> Request:
        probes = self.probes(setting)
        return setting.request(probes=probes, shapes=(probes.shape[1:],))

    def _ways(self, raw: Mapping, into: Mapping) -> Iterator[Reading]:
        with suppress(ValueError):
            # Signed answers are logits, or targets of -1 and 1. Zeros that waver about 0 are neither.
            signs = (False, True)[: 1 + bool(_levels(raw(self.table()[0])).min() < CLEARLY_NEGATIVE)]
            for signed, inverted in product(signs, (False, True)[: 1 + self.either_way]):
                yield Reading(partial(_read, raw, signed, inverted), into)

    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterator[Reading]:
        inputs = self.table()[0]
        if inputs_of(snapshot) == inputs.shape[1]:
            usual = scaling.usual(inputs) if self.points else [scaling.Affine(), scaling.Affine(2.0, -1.0)]
            for into in [*usual, *scaling.students(evidence, snapshot, inputs.shape[1])]:
                yield from self._ways(lambda rows, into=into: forward(snapshot, into(rows)), into)  # type: ignore[misc]

    def glued_readings(self, glued: Glued, setting: Setting) -> Iterator[Reading]:
        return self._ways(glued, glued.into)

    def _right(self, levels: Rows) -> float:
        targets = self.table()[1]
        levels = levels[: len(targets)].reshape(len(targets))
        return float(np.mean((levels > 0.5) == targets)) if np.isfinite(levels).all() else float("nan")

    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        return {"right": self._right(_levels(answers))}

    def public_error(self, reading: Reading, setting: Setting) -> float:
        return (1 - self._right(reading.answer(self.table()[0]))) / (1 - self.floor(setting)["right"])

    def floor(self, setting: Setting) -> dict[str, float]:
        ones = float(self.table()[1].mean())
        return {"right": max(ones, 1 - ones)}

    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        levels = candidate.reading.answer(self.table()[0])
        right = self._right(levels)

        def recompute() -> dict[str, Verdict]:
            return {"accuracy": claims.share(right)}

        return TaskMeasurement(
            metrics={"right": right},
            claims=claims.verdicts(self.claims, recompute),
            pictures=(self._picture(levels),),
        )

    def _picture(self, levels: Rows) -> Picture:
        inputs, targets = self.table()
        if self.points:
            series = (
                Series(label=msg("target"), x=inputs[:, 0], y=targets, style="points"),
                Series(label=msg("your network"), x=inputs[:, 0], y=np.clip(levels, -0.5, 1.5)),
            )
            return Plot(title=msg("The pulses and their fit"), series=series)
        rows = tuple(
            (
                "".join(f"{bit:.0f}" for bit in row),
                str(target),
                f"{level:.2f}",
                "✓" if (level > 0.5) == target else "✗",
            )
            for row, target, level in zip(inputs, targets, np.clip(levels, 0, 1), strict=True)
        )
        header = (msg("inputs"), msg("target"), msg("your network"), msg("right"))
        return Table(title=msg("The truth table"), header=header, rows=rows)

    def sizes(self, setting: Setting) -> Message:
        return msg("Inputs needed: {inputs}; outputs: {outputs}.", inputs=self.table()[0].shape[1], outputs=1)

    def contract(self, setting: Setting, language: Language) -> str:
        answer = _("Your trained network, or a function that takes raw rows, scales them and calls it.")
        return contract(
            setting, language, answer, {"accuracy": _("the share of the given rows that are right")}
        )

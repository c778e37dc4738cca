"""Exact answers: a named function is called on given arguments, and must answer as the reference does.

The job sees the arguments. The reference's answers stay in the baseline.
"""

import json
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field, JsonValue, field_validator

from grader.base import Frozen
from grader.errors import GraderError
from grader.evidence import Evidence, Items, Numbers, Other, Value
from grader.i18n import _
from grader.job import Call, Language, Request
from grader.measurements import TaskMeasurement
from grader.message import Message, Text, joined, msg
from grader.pictures import Table
from grader.tasks.base import Metric, Setting, Task
from grader.tasks.exact_values import MOST_NUMBERS, NOTHING, aspect, difference, drawn, finite, leaves, nested

MOST_NOTES = 2
MOST_SHOWN = 200


class Case(Frozen):
    title: Text = Field(Text(), description="What a student is told of the case.")
    arguments: dict[str, JsonValue] = Field(
        {}, description="By name. `{array: [...]}` is a NumPy array, and `{random: [2, 3]}` a random one."
    )
    repeat: int = Field(1, ge=1, le=100, description="How many times its random arguments are drawn.")
    compare: tuple[str, ...] = Field(
        (), description="Formulas over the answer to compare, in place of all of it."
    )
    shown: bool = Field(
        False, description="Whether a student sees the right answer. For the statement's examples."
    )

    @field_validator("arguments")
    @classmethod
    def _drawable(cls, arguments: dict[str, JsonValue]) -> dict[str, JsonValue]:
        drawn(list(arguments.values()), np.random.default_rng(0))
        return arguments


@dataclass(frozen=True)
class Trial:
    case: Case
    title: Message
    call: Call


class Exact(Task):
    kind: Literal["exact"]
    function: str = Field(pattern=r"^[^\W\d]\w*$", description="The name of the student's function.")
    cases: tuple[Case, ...] = Field(min_length=1)
    tolerance: float = Field(1e-6, ge=0, description="Absolute, and for fractions relative too.")

    metrics: ClassVar[dict[str, Metric]] = {
        "right": Metric(label=msg("share of cases answered rightly"), higher_is_better=True)
    }

    def _trials(self, setting: Setting) -> list[Trial]:
        generator = np.random.default_rng([setting.seed, zlib.crc32(setting.task.encode())])
        return [
            Trial(
                case,
                joined(case.title) if case.title else msg("Case {n}", n=number),
                Call(
                    function=self.function,
                    arguments={k: drawn(v, generator) for k, v in case.arguments.items()},
                ),
            )
            for number, case in enumerate(self.cases, 1)
            for _draw in range(case.repeat)
        ]

    def request(self, setting: Setting) -> Request:
        return setting.request(calls=[trial.call for trial in self._trials(setting)])

    def floor(self, setting: Setting) -> dict[str, float]:
        """The best constant answer: a function that always says `False` may be right half of the time."""
        answers = [json.dumps(a) for a in setting.expected] if isinstance(setting.expected, list) else []
        most = max(map(answers.count, answers), default=0)
        return {"right": most / len(answers) if 1 < most < len(answers) else 0.0}

    def expected(self, evidence: Evidence, setting: Setting) -> JsonValue:
        trials = self._trials(setting)
        results = _results(evidence, setting, len(trials))
        if results is None:
            raise GraderError(
                _("The reference solution does not define `{function}`.", function=self.function)
            )
        answers = []
        for trial, result in zip(trials, results, strict=True):
            answer = _answer(result, trial.case)
            if isinstance(answer, Message) or not finite(answer):
                problem = answer if isinstance(answer, Message) else _("It answers NaN or infinity.")
                raise GraderError(
                    _(
                        "The reference's `{function}` fails on “{case}”. {problem} Mend it or the case.",
                        function=self.function,
                        case=trial.title,
                        problem=problem,
                    )
                )
            answers.append(answer)
        return answers

    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        trials = self._trials(setting)
        if not isinstance(setting.expected, list) or len(setting.expected) != len(trials):
            raise GraderError(_("The baseline has no answers to these cases. Run `grader baseline` again."))
        results = _results(evidence, setting, len(trials))
        if results is None or all(_unwritten(result, self.function) for result in results):
            failure = msg(
                "No function `{function}` that returns an answer was found. Define it at the top level.",
                function=self.function,
            )
            return TaskMeasurement(failure=failure)
        problems = [self._problem(*row) for row in zip(trials, results, setting.expected, strict=True)]
        notes = {
            id(trial.case): msg("{case}: {problem}", case=trial.title, problem=problem)
            for trial, problem in zip(trials, problems, strict=True)
            if problem
        }
        return TaskMeasurement(
            metrics={"right": problems.count(None) / len(problems)},
            notes=tuple(notes.values())[:MOST_NOTES],
            pictures=(self._table(trials, problems),),
        )

    def _problem(self, trial: Trial, result: Value, wanted: Any) -> Message | None:
        given = _answer(result, trial.case)
        if isinstance(given, Message):
            return given
        found = difference(given, wanted, self.tolerance)
        if found and trial.case.shown:
            return msg("It answers {given}; {wanted} is right.", given=_brief(given), wanted=_brief(wanted))
        return found

    def _table(self, trials: list[Trial], problems: list[Message | None]) -> Table:
        right = Counter(
            id(trial.case) for trial, problem in zip(trials, problems, strict=True) if not problem
        )
        titles = {id(trial.case): trial.title for trial in trials}
        return Table(
            title=msg("Right answers of {function}()", function=self.function),
            header=tuple(titles.values()),
            rows=(tuple(f"{right[id(case)]} / {case.repeat}" for case in self.cases),),
        )

    def contract(self, setting: Setting, language: Language) -> str:
        names = ", ".join(dict.fromkeys(name for case in self.cases for name in case.arguments))
        return "# " + _("The grader calls {call}. Nothing needs marking.", call=f"{self.function}({names})")


def _results(evidence: Evidence, setting: Setting, count: int) -> tuple[Value, ...] | None:
    value = evidence.value(setting.task, "calls")
    return value.items if isinstance(value, Items) and len(value.items) == count else None


def _unwritten(result: Value, function: str) -> bool:
    """A function that is not there, or is still a stub."""
    return isinstance(result, Other) and (
        result.type in (*NOTHING, "NotImplementedError") or f"'{function}' is not defined" in result.error
    )


def _answer(result: Value, case: Case) -> Any:
    """What is compared of one call's result, or a `Message` that says why there is nothing."""
    if isinstance(result, Other) and result.error:
        return msg("The call failed: {error}", error=result.error[:MOST_SHOWN])
    if sum(leaf.array.size for leaf in leaves(result) if isinstance(leaf, Numbers)) > MOST_NUMBERS:
        return msg("The answer holds more than {most} numbers.", most=MOST_NUMBERS)
    # What the formulas do not look at may be anything.
    for leaf in [result] if case.compare else leaves(result):
        if isinstance(leaf, Other) and leaf.type not in NOTHING:
            return msg(
                "It returns `{type}`. Return numbers, strings, arrays, lists or dicts.", type=leaf.type[:50]
            )
    answer = nested(result)
    aspects = {}
    for formula in case.compare:
        try:
            aspects[formula] = aspect(answer, formula)
        except ValueError:
            return msg("`{formula}` cannot be worked out from the answer. Check its keys.", formula=formula)
    return aspects or answer


def _brief(answer: Any) -> str:
    text = json.dumps(
        json.loads(json.dumps(answer), parse_float=lambda n: round(float(n), 7)), ensure_ascii=False
    )
    return text if len(text) <= MOST_SHOWN else text[:MOST_SHOWN] + "…"

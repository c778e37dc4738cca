"""The file runs from top to bottom."""

from typing import Literal

from grader.checks.base import Case, Check
from grader.checks.removed_calls import replacement
from grader.evidence import CellError
from grader.measurements import Measurements
from grader.message import Message, joined, msg, place
from grader.results import CheckResult
from grader.sandbox import r
from grader.sandbox.reader import MALFORMED
from grader.worker import protocol

SHOWN_ERRORS = 3
ENDINGS = {
    "timeout": msg(
        "The run reached its time limit. Train for fewer epochs, or look for a loop or a wait that never "
        "ends."
    ),
    "out-of-memory": msg("The run reached its memory limit. Use smaller batches or arrays."),
}
OUR_ERRORS = {
    protocol.TIMEOUT: msg("It was stopped at {place}."),
    protocol.OUT_OF_MEMORY: msg("It was stopped at {place}."),
    protocol.CRASH: msg("At {place} the process ended ({text}), and nothing after it ran."),
    protocol.NO_KEYBOARD: msg(
        "At {place}, input() waits for a keyboard, and there is none. Put the value in the code."
    ),
    MALFORMED: msg("At {place} the run sent the grader something that it refuses: {text}."),
}
"""Errors that the sandbox names; any other is the student's own exception."""


def missing_libraries(measurements: Measurements) -> list[Message]:
    """What the teacher can do about each library that the run lacked."""
    names = dict.fromkeys(
        error.missing_library for error in measurements.errors.values() if error.missing_library
    )
    if measurements.language == "r":
        return [r.missing_library(name) for name in names]
    return [
        msg(
            "The library `{name}` is not installed. The teacher can add it under `packages` in course.yaml.",
            name=name,
        )
        for name in names
    ]


def what_went_wrong(measurements: Measurements) -> Message:
    def one(cell: int, error: CellError) -> Message:
        where = place(cell, script=measurements.script)
        text = error.text[:300].rstrip(". \n")
        if told := OUR_ERRORS.get(error.name):
            return told.model_copy(update={"values": {"place": where, "text": text}})
        said = msg("At {place}: {name}: {text}.", place=where, name=error.name, text=text)
        return joined(said, replacement(error))

    errors = list(measurements.errors.items())
    # The last error is where a run that was cut short stopped.
    shown = errors if len(errors) <= SHOWN_ERRORS else [*errors[: SHOWN_ERRORS - 1], errors[-1]]
    more = msg("Errors in all: {n}.", n=len(errors)) if len(errors) > len(shown) else None
    return joined(
        ENDINGS.get(measurements.run), *(one(*pair) for pair in shown), more, *missing_libraries(measurements)
    )


class Runs(Check):
    kind: Literal["runs"]

    def name(self) -> Message:
        return msg("Runs from top to bottom")

    def judge(self, case: Case) -> CheckResult:
        measurements = case.measurements
        if measurements.run == "finished":
            return self.earned(case, 1, msg("Every cell ran."))
        errors = measurements.errors.values()
        # What our environment lacks is not the student's fault.
        ours = (
            measurements.run == "failed" and bool(errors) and all(error.missing_library for error in errors)
        )
        return self.earned(case, ours, what_went_wrong(measurements))

"""From measurements to a result. It reads no file and runs nothing, so a rescore is instant."""

from collections.abc import Iterator

from grader.checks.base import Case, Check, Subject
from grader.checks.quality import Quality
from grader.checks.runs import Runs, missing_libraries, what_went_wrong
from grader.measurements import Measurements, TaskMeasurement
from grader.message import Message, Text, joined, msg
from grader.results import CheckResult, Result, Status
from grader.rubric import Lab
from grader.sandbox import r
from grader.submission import Submission


def score(
    lab: Lab, submission: Submission, measurements: Measurements, *, hold_copies: bool = False
) -> Result:
    checks = [_judge(check, case, submission) for check, case in _cases(lab, measurements)]
    holds = [
        _hold(name, message) for name, message in _holds(lab, submission, measurements, checks, hold_copies)
    ]
    notes = []
    stated, variant = measurements.stated_variant, measurements.variant
    if len(lab.variants) > 1 and stated is not None and variant is not None and stated != variant:
        notes.append(
            msg(
                "The file names variant {stated}, but yours is {variant}, and it was graded on that.",
                stated=stated,
                variant=variant,
            )
        )
    return Result(
        student=submission.student,
        name=submission.name,
        variant=measurements.variant,
        run=measurements.run,
        checks=(*checks, *holds),
        notes=tuple(notes),
        pass_share=lab.rubric.pass_share,
    )


def _cases(lab: Lab, measurements: Measurements) -> Iterator[tuple[Check, Case]]:
    variant = measurements.variant if measurements.variant in lab.variants else lab.variants[0]
    assert variant is not None
    for name, task in lab.tasks(variant).items():
        part, found = lab.rubric.tasks[name], measurements.tasks.get(name, TaskMeasurement(failure=joined()))
        others = {other: lab.standard(name, other) for other in found.other_variants}
        marker = lab.setting(name).marker("reported")
        subject = Subject(
            part.title or Text(en=name), task, found, lab.standard(name, variant), others, marker
        )
        yield from (
            (check, Case(f"{name}.{key}", measurements, subject)) for key, check in part.checks.items()
        )
    yield from ((check, Case(key, measurements)) for key, check in lab.rubric.checks.items())


def _judge(check: Check, case: Case, submission: Submission) -> CheckResult:
    measurements = case.measurements

    def unjudged(status: Status, message: Message) -> CheckResult:
        return check.result(case, status, message, quality=isinstance(check, Quality))

    if measurements.run == "grader-error":
        return unjudged("grader-error", measurements.problem or joined())
    if measurements.problem:
        return unjudged("review" if submission.doubt else "failed", measurements.problem)
    if not any(found.found for found in measurements.tasks.values()):
        if isinstance(check, Runs) and measurements.run != "finished":
            return unjudged("failed", what_went_wrong(measurements))
        if not isinstance(check, Quality):
            return unjudged("skipped", msg("Nothing earns points until an answer to a task is found."))
    elif measurements.variant is None and case.subject:
        return unjudged("review", msg("The variant is not known."))
    return check.judge(case)


def _holds(
    lab: Lab, submission: Submission, measurements: Measurements, checks: list[CheckResult], hold_copies: bool
) -> Iterator[tuple[str, Message]]:
    """Why the teacher must look before the result counts."""
    lost = [check for check in checks if check.score < check.max_score and not check.manual]
    if submission.doubt:
        yield "hand-in", submission.doubt
    if measurements.variant is None and measurements.tasks:
        yield (
            "variant",
            msg("The variant is not known. Give a roster or --variant, or put `VARIANT = n` in the file."),
        )
    if measurements.run == "timeout" and any(check.quality for check in lost):
        yield (
            "timeout",
            msg("Quality marks were lost in a run that was cut short. A longer `limits` may earn them."),
        )
    libraries = missing_libraries(measurements)
    unanswered = {lab.rubric.tasks[name].kind for name, task in measurements.tasks.items() if not task.found}
    if measurements.language == "r" and unanswered & r.PYTHON_KINDS:
        yield "language", r.python_only()
    elif libraries and any(
        check.quality or check.kind == "runs" or (check.kind == "write-up" and not measurements.figures)
        for check in lost
    ):
        yield "library", joined(*libraries)
    if hold_copies and measurements.copy_of:
        yield "copy", msg("The code is a near-copy of the public solution {name}.", name=measurements.copy_of)


def _hold(name: str, message: Message) -> CheckResult:
    return CheckResult(
        id=f"hold.{name}",
        kind="hold",
        title=msg("For the teacher to look at"),
        status="review",
        score=0,
        max_score=0,
        provisional=0,
        message=message,
    )

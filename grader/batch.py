"""Grading a class: every hand-in through the pipeline, each result saved as it arrives."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grader.gradebook import Gradebook
from grader.intake import Unreadable, read_program
from grader.pipeline import Pipeline
from grader.results import Graded
from grader.rubric import BUILT_IN
from grader.submission import Submission
from grader.threads import as_they_finish

_STEPS = re.compile(r"(?:epochs?|iter\w*|maxit|range)\s*(?:=|<-|\()\s*(\d{1,9})", re.IGNORECASE)


def is_sample_class(path: Path) -> bool:
    """Our own samples are the public solutions, not copies of them."""
    return any(
        path.resolve().is_relative_to(BUILT_IN.parent / folder) for folder in ("submissions", "reference")
    )


def grade_class(
    pipeline: Pipeline,
    book: Gradebook,
    submissions: Sequence[Submission],
    *,
    variant: int | None,
    source: Path,
) -> Iterator[Graded]:
    lab, unmeasured, done = pipeline.lab, [], set()
    heading = lab.heading

    def saved(graded: Graded) -> Graded:
        book.record(heading, graded, source=source)
        done.add((graded.submission.student, graded.submission.digest))
        return graded

    for submission in submissions:
        if graded := pipeline.rescore(submission, pipeline.key(submission, variant)):
            yield saved(graded)
        else:
            unmeasured.append(submission)
    unmeasured.sort(key=_length, reverse=True)
    workers = pipeline.runner.sandbox.workers
    yield from map(saved, as_they_finish(lambda one: pipeline.grade(one, variant), unmeasured, workers))

    # Earlier attempts may count, so they follow the rubric too.
    for attempt in book.attempts(lab.name):
        if (attempt.submission.student, attempt.submission.digest) not in done:
            again = pipeline.rescore(attempt.submission, attempt.key)
            book.rescore(lab.name, attempt, again.result if again else None)


def _length(submission: Submission) -> tuple[bool, bool, int]:
    """A guess at how long it runs: a long job begun last would leave the other cores idle.

    Sorting by framework first also keeps each warm worker on one kind of work.
    """
    code = ""
    with suppress(Unreadable):
        code = "\n".join(read_program(submission).code)
    return "keras" in code or "tensorflow" in code, "torch" in code, sum(map(int, _STEPS.findall(code)))

"""Grading a class: every hand-in through the pipeline, each result saved as it arrives."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.base import digest
from grader.gradebook import Gradebook
from grader.intake import read_program
from grader.pipeline import Pipeline
from grader.results import Graded
from grader.rubric import BUILT_IN
from grader.submission import Submission
from grader.threads import started

_STEPS = re.compile(r"(?:epochs?|iter\w{0,20}|maxit|range)\s{0,9}(?:=|<-|\()\s{0,9}(\d{1,9})", re.IGNORECASE)


def is_sample_class(path: Path) -> bool:
    """Our own samples are the public solutions, not copies of them."""
    return any(
        path.resolve().is_relative_to(BUILT_IN.parent / folder) for folder in ("submissions", "reference")
    )


@contextmanager
def grade_class(
    pipeline: Pipeline,
    book: Gradebook,
    submissions: Sequence[Submission],
    *,
    variant: int | None,
    source: Path,
) -> Iterator[Iterator[Graded]]:
    """Starts what has to run, and gives each result once it is saved."""
    rescored, unmeasured = [], []
    for submission in submissions:
        if graded := pipeline.rescore(submission, pipeline.key(submission, variant)):
            rescored.append(graded)
        else:
            unmeasured.append(submission)
    workers = pipeline.runner.sandbox.workers
    with started(lambda one: pipeline.grade(one, variant), running_order(unmeasured), workers) as measured:
        yield _saved(pipeline, book, rescored, measured, source)


def _saved(
    pipeline: Pipeline, book: Gradebook, rescored: list[Graded], measured: Iterator[Graded], source: Path
) -> Iterator[Graded]:
    from grader.reports.student import fragments

    heading, done = pipeline.lab.heading, set()
    for results in (rescored, measured):
        for graded in results:
            book.record(heading, graded, source=source)
            done.add((graded.submission.student, graded.submission.digest))
            if results is measured:
                # Drawn now, and not after the last run, when one core would do it with the rest idle.
                fragments(heading, graded, book.store)
            yield graded

    # Earlier attempts may count, so they follow the rubric too.
    for attempt in book.attempts(heading.name):
        if (attempt.submission.student, attempt.submission.digest) not in done:
            again = pipeline.rescore(attempt.submission, attempt.key)
            book.rescore(heading.name, attempt, again.result if again else None)


def running_order(submissions: Sequence[Submission]) -> list[Submission]:
    """The longest first, by a guess: a long job begun last would leave the other cores idle.

    Sorting by framework also keeps each warm worker on one kind of work. A twin of an earlier hand-in goes
    last, since it would only hold a thread while it waits for that one's run.
    """
    seen: set[str] = set()

    def urgency(submission: Submission) -> tuple[bool, bool, bool, int]:
        code = ""
        # What is wrong with a hand-in is told when its turn comes.
        with suppress(Exception):
            code = "\n".join(read_program(submission).code)
        first = (key := digest(code)) not in seen
        seen.add(key)
        return (
            first,
            "keras" in code or "tensorflow" in code,
            "torch" in code,
            sum(map(int, _STEPS.findall(code))),
        )

    return sorted(submissions, key=urgency, reverse=True)

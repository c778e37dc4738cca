"""Submission -> Evidence -> Measurements -> Result. Each product is stored, and made again only when what it
depends on changes: a new threshold rescores, new measuring code replays, and only new code or data runs."""

import os
from typing import Self

from grader.base import digest
from grader.errors import GraderError
from grader.evidence import Outcome
from grader.gradebook import Store
from grader.intake import Unreadable, read_program
from grader.measure import MeasureError, Measurer, method, tasks_digest
from grader.measure.tasks import measure_tasks
from grader.measure.work import measure_work, transcript
from grader.measurements import Measurements, Transcript
from grader.message import Message, msg
from grader.results import Graded
from grader.rubric import Lab
from grader.runs import Executor, Runner
from grader.score import score
from grader.submission import Program, Submission

WORKERS_PER_MEASURER = 3


class Pipeline:
    """Thread-safe. `hold_copies` keeps near-copies of our public solutions pending."""

    def __init__(self, lab: Lab, sandbox: Executor, store: Store, *, hold_copies: bool = False) -> None:
        self.lab, self.store, self.hold_copies = lab, store, hold_copies
        self.runner = Runner(lab, sandbox, store)
        self.measurer = Measurer(min(1 + (sandbox.workers - 1) // WORKERS_PER_MEASURER, os.cpu_count() or 1))
        self._tasks = tasks_digest(lab)
        self._method = digest(self._tasks, method(lab), sandbox.environment)

    def grade(self, submission: Submission, variant: int | None = None, seed: int = 0) -> Graded:
        key = self.key(submission, variant, seed)
        if graded := self.rescore(submission, key):
            return graded
        measurements, notebook = self._measure(submission, variant, seed)
        if not measurements.repeatable:
            key = digest(key, measurements, notebook)
        self.store.put(key, notebook)
        self.store.put(key, measurements)
        return self._score(submission, measurements, key)

    def rescore(self, submission: Submission, key: str) -> Graded | None:
        """By today's rubric, if the store has measurements of today's tasks under `key`."""
        measurements = self.store.get(Measurements, key)
        if measurements is None or (measurements.tasks and measurements.made_from != self._tasks):
            return None
        return self._score(submission, measurements, key)

    def key(self, submission: Submission, variant: int | None, seed: int = 0) -> str:
        given = (submission.digest, submission.entry, submission.problem, submission.variant)
        return digest(self._method, *given, variant, seed)

    def _score(self, submission: Submission, measurements: Measurements, key: str) -> Graded:
        result = score(self.lab, submission, measurements, hold_copies=self.hold_copies)
        return Graded(submission=submission, result=result, key=key)

    def _measure(
        self, submission: Submission, asked: int | None, seed: int
    ) -> tuple[Measurements, Transcript]:
        variant = self._variant(submission, asked, None)
        try:
            program = read_program(submission)
            variant = self._variant(submission, asked, program)
            graded_as = self.lab.variants[0] if variant is None else variant
            order = self.runner.order(submission, program, graded_as, seed)
            self.measurer.warm()
            evidence = self.runner.run(order)
            if evidence.outcome == "grader-error":
                return _broken(evidence.detail, variant)
            tasks = self.measurer.call(measure_tasks, self.lab, self.lab.baseline, graded_as, evidence)
            work = measure_work(self.lab, submission, program, evidence, graded_as)
            found = {"variant": variant, "tasks": tasks, "made_from": self._tasks}
            return work.model_copy(update=found), transcript(program, evidence)
        except Unreadable as error:
            return _unrun("failed" if submission.entry else "missing", error.message, variant)
        except GraderError:
            raise
        except (MeasureError, OSError) as error:
            return _broken(str(error), variant)
        except Exception as error:
            # One hand-in that we cannot digest must not stop the batch.
            return _broken(f"{type(error).__name__}: {error}", variant)

    def _variant(self, submission: Submission, asked: int | None, program: Program | None) -> int | None:
        """The roster's, else the one asked for, else the file's."""
        stated, variants = program.variant if program else None, self.lab.variants
        if self.lab.rubric.variant_by == "choice" or len(variants) == 1:
            return next(number for number in (stated, asked, variants[0]) if number in variants)
        number = next((number for number in (submission.variant, asked, stated) if number is not None), None)
        return number if number in variants else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.measurer.close()


def _unrun(outcome: Outcome, problem: Message, variant: int | None) -> tuple[Measurements, Transcript]:
    repeatable = outcome != "grader-error"
    return Measurements(run=outcome, problem=problem, variant=variant, repeatable=repeatable), Transcript()


def _broken(cause: str, variant: int | None) -> tuple[Measurements, Transcript]:
    problem = msg(
        "The grader could not check this work, through no fault of the student's: {cause}", cause=cause
    )
    return _unrun("grader-error", problem, variant)

"""A lab, a warm worker and a store that last for as long as one hand-in is being checked."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from grader import intake
from grader.course import RUBRIC_SUFFIXES
from grader.errors import GraderError
from grader.gradebook import Store
from grader.i18n import _
from grader.pipeline import Pipeline
from grader.reports.student import Products, student_page
from grader.results import Graded, Heading, Result
from grader.rubric import Lab
from grader.sandbox import Sandbox, open_sandbox
from grader.sandbox.local import can_fork
from grader.submission import Submission


@dataclass(frozen=True)
class Checked:
    heading: Heading
    graded: Graded
    store: Products

    @property
    def result(self) -> Result:
        return self.graded.result

    def page(self) -> str:
        return student_page(self.heading, self.graded, self.store)


def stated_lab(path: Path) -> str:
    """The lab that a hand-in names."""
    submission = intake.single(path)
    if submission.problem:
        raise GraderError(str(submission.problem))
    try:
        name = intake.read_program(submission).lab
    except intake.Unreadable as error:
        raise GraderError(str(error.message)) from error
    # A rubric can run code outside the sandbox, so a hand-in does not get to bring its own.
    if not name or Path(name).suffix.lower() in RUBRIC_SUFFIXES:
        raise GraderError(
            _(
                '{file} does not name its lab. Give --lab, or put a line `LAB = "name"` in the code; '
                "`grader labs` lists the names.",
                file=submission.entry,
            )
        )
    return name


@dataclass(frozen=True)
class Session:
    lab: Lab
    variant: int | None
    sandbox: Sandbox
    pipeline: Pipeline

    def read(self, path: Path) -> Submission:
        return intake.single(path, self.lab.name)

    def check(self, submission: Submission) -> Checked:
        return Checked(self.lab.heading, self.pipeline.grade(submission, self.variant), self.pipeline.store)


def _sandbox(kind: str | None, packages: Sequence[str], keep_warm: bool) -> Sandbox:
    # Docker only when asked for: it would first have a student build an image of gigabytes.
    if kind is None and can_fork():
        with suppress(GraderError):
            return open_sandbox("bubblewrap", workers=1, packages=packages, keep_warm=keep_warm)
    return open_sandbox(kind or "none", workers=1, packages=packages, unconfined_ok=True, keep_warm=keep_warm)


@contextmanager
def open_session(
    lab: Lab,
    variant: int | None = None,
    sandbox: str | None = None,
    *,
    packages: Sequence[str] = (),
    keep_warm: bool = False,
) -> Iterator[Session]:
    """With no `sandbox`: bubblewrap where it works, else unconfined."""
    variant = None if variant is None else lab.variant(variant)
    with (
        tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True) as folder,
        _sandbox(sandbox, packages, keep_warm) as opened,
        Pipeline(lab, opened, Store(Path(folder))) as pipeline,
    ):
        yield Session(lab, variant, opened, pipeline)

"""What the gradebook keeps of one student in one lab."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from grader.base import Frozen
from grader.results import Graded

Action = Literal["set", "accept", "clear", "comment", "penalty", "count"]


class Mark(Frozen):
    """One decision of the teacher's, on one hand-in."""

    action: Action
    """`set` a check's points; `accept` its provisional figure; `clear` it back to the automatic result;
    `comment`; replace the late `penalty`; make this attempt the one to `count`."""
    check: str = ""
    """Empty for what concerns the whole result."""
    digest: str
    score: float | None = None
    max_score: float = 0
    """The check's, at the time."""
    passed: bool = True
    """The verdict on a check that is worth no points."""
    comment: str = ""
    at: datetime
    by: str = ""


@dataclass(frozen=True)
class Attempt:
    graded: Graded
    """The automatic result."""
    seen_at: datetime
    uploaded_at: datetime | None
    """The LMS's latest time for these files. Lateness goes by the earliest, which the submission keeps."""

    @property
    def digest(self) -> str:
        return self.graded.submission.digest


@dataclass
class Folio:
    attempts: list[Attempt] = field(default_factory=list)
    """Oldest first."""
    marks: list[Mark] = field(default_factory=list)
    """Oldest first, without those undone."""

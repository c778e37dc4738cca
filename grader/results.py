"""Points and messages: the one record that feeds the gradebook and every report."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from grader.base import Frozen
from grader.evidence import Outcome
from grader.message import Message, Text
from grader.submission import Submission

Status = Literal["passed", "partial", "failed", "skipped", "review", "grader-error"]


def points(value: float) -> float:
    """The one rounding rule: hundredths, halves upwards."""
    return float(Decimal(f"{value:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


class Figure(Frozen):
    """One metric of a quality check."""

    metric: str
    label: Message
    higher_is_better: bool
    measured: float | None
    threshold: float
    reference: float | None = None
    """The median of the reference's runs."""
    floor: float | None = None


class CheckResult(Frozen):
    id: str
    kind: str
    """A `hold` is worth no points: it keeps the result pending until the teacher has looked."""
    title: Message
    status: Status
    score: float
    max_score: float
    message: Message
    quality: bool = False
    figures: tuple[Figure, ...] = ()
    """The deciding one first."""
    provisional: float | None = None
    """Under `review`, the points that accepting the figure would give."""
    manual: bool = False
    """Only a person marks it."""
    gate: bool = False
    """Failing it withholds the whole credit."""
    marked: bool = False
    """The teacher set this score."""
    stale: bool = False
    """The hand-in has changed since the teacher's mark."""
    comment: str = ""

    @property
    def pending(self) -> bool:
        return self.status in ("review", "grader-error")


class Result(Frozen):
    student: str
    name: str = ""
    variant: int | None
    run: Outcome
    checks: tuple[CheckResult, ...]
    notes: tuple[Message, ...] = ()
    pass_share: float = 0.6
    penalty: float = 0
    """Points taken off for lateness."""
    comment: str = ""
    """The teacher's."""

    @property
    def max_score(self) -> float:
        return points(sum(check.max_score for check in self.checks))

    @property
    def score(self) -> float:
        """What is settled."""
        if any(check.gate and check.status == "failed" for check in self.checks):
            return 0.0
        return max(0.0, points(sum(check.score for check in self.checks) - self.penalty))

    @property
    def pending(self) -> bool:
        return any(check.pending for check in self.checks)

    @property
    def passed(self) -> bool:
        """Whether what is settled reaches the pass mark, with at least half of the quality marks."""
        quality = [check for check in self.checks if check.quality]
        enough = points(2 * sum(c.score for c in quality)) >= points(sum(c.max_score for c in quality))
        return enough and self.score >= points(self.pass_share * self.max_score)


class Graded(Frozen):
    """A result with what it came from."""

    submission: Submission
    result: Result
    key: str
    """Under it the store keeps the `Measurements` and the `Transcript`."""


class Heading(Frozen):
    """What reports say of a lab."""

    name: str
    title: Text
    checklist: tuple[Text, ...] = ()
    """What the write-up should hold."""
    tasks: dict[str, Text] = {}
    """Each task's title."""
    varied: bool = True
    """Whether the lab has several variants."""

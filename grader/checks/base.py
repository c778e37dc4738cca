"""What every kind of check is given, and how it answers."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from pydantic import Field, JsonValue

from grader.base import Frozen
from grader.measurements import Measurements, TaskMeasurement
from grader.message import Message, Text, joined
from grader.results import CheckResult, Status, points
from grader.tasks.base import Task


class Standard(Frozen):
    """What the baseline knows of one variant of one task."""

    runs: dict[str, tuple[float, ...]]
    """Each metric, over the reference's seeds."""
    floor: dict[str, float]
    expected: JsonValue = None


@dataclass(frozen=True)
class Subject:
    """The task that a check is about."""

    title: Text
    task: Task
    measurement: TaskMeasurement
    standard: Standard
    other_standards: dict[int, Standard]
    marker: str
    """The global that holds the task's claims."""


@dataclass(frozen=True)
class Case:
    id: str
    measurements: Measurements
    subject: Subject | None = None

    @property
    def about(self) -> Subject:
        assert self.subject is not None
        return self.subject


class Check(Frozen):
    kind: str
    points: float = Field(ge=0, allow_inf_nan=False)
    title: Text = Field(Text(), description="Replaces the kind's own title.")

    @abstractmethod
    def name(self) -> Message: ...

    @abstractmethod
    def judge(self, case: Case) -> CheckResult: ...

    def suit(self, task: Task) -> None:
        """Raise `ValueError` if the check asks for what the task cannot give."""

    def label(self, task_title: Text | None = None) -> Message:
        return joined(task_title, self.title or self.name(), separator=": ")

    def result(
        self, case: Case, status: Status, message: Message, share: float = 0, **more: Any
    ) -> CheckResult:
        several = case.subject is not None and len(case.measurements.tasks) > 1
        return CheckResult(
            id=case.id,
            kind=self.kind,
            title=self.label(case.about.title if several else None),
            status=status,
            score=points(self.points * share),
            max_score=points(self.points),
            message=message,
            **more,
        )

    def earned(self, case: Case, share: float, message: Message, **more: Any) -> CheckResult:
        """A settled share of the points; a provisional one where a person must look at the task."""
        if case.subject and (doubt := case.about.measurement.doubt):
            return self.result(
                case, "review", joined(doubt, message), provisional=points(self.points * share), **more
            )
        status: Status = "passed" if share >= 1 else "partial" if share > 0 else "failed"
        return self.result(case, status, message, share, **more)

"""What every kind of task provides. A task is its settings in the rubric, with one variant's applied."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import JsonValue

from grader.base import Frozen
from grader.datasets import DataSet
from grader.evidence import Evidence
from grader.job import Language, Request
from grader.measurements import TaskMeasurement
from grader.message import Message


class Metric(Frozen):
    """A metric is best at 0, or, where higher is better, at 1."""

    label: Message
    higher_is_better: bool = False

    def error(self, value: float) -> float:
        """The distance from the best value. It is its own inverse."""
        return 1 - value if self.higher_is_better else value


class Setting(Frozen):
    """Where a task stands in its lab."""

    task: str
    alone: bool
    """The lab's only task, whose answer needs no suffix."""
    seed: int
    """The rubric's: it draws the split and the hidden cases."""
    expected: JsonValue = None
    """What `Task.expected` took from the reference's run."""
    asked: Request | None = None
    """The request that the run answered, when it is measured as an answer to another variant."""

    def marker(self, word: str) -> str:
        """The global that the statement asks for: `answer`, or `answer_<task>` in a lab of several."""
        return word if self.alone else f"{word}_{self.task}"

    def request(self, **parts: object) -> Request:
        answers, claims = ({f"{w}_{self.task}": 0, self.marker(w): 0} for w in ("answer", "reported"))
        names = {"answer_names": tuple(answers), "claim_names": tuple(claims)}
        return Request.model_validate({"task": self.task, **names, **parts})


class Task(Frozen):
    metrics: ClassVar[dict[str, Metric]]
    """What `measure` can give, and so what a rubric's checks can ask for."""
    claims: ClassVar[tuple[str, ...]] = ()
    """The keys of `reported` that `measure` gives verdicts on."""
    exclusive_variants: ClassVar[bool] = False
    """Whether a full answer to one variant cannot be honest work on another."""

    def data_sets(self) -> tuple[DataSet, ...]:
        """What the job is served."""
        return ()

    def facts(self, setting: Setting) -> dict[str, str]:
        """What a statement may quote as `{{name}}`, beside the task's plain settings."""
        return {}

    def expected(self, evidence: Evidence, setting: Setting) -> JsonValue:
        """What the baseline keeps of the reference's answers, for tasks that compare with them."""
        return None

    @abstractmethod
    def request(self, setting: Setting) -> Request:
        """What the worker should collect. It holds nothing hidden."""

    @abstractmethod
    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        """Judge untrusted evidence: whatever is wrong with it is a `failure` or a `doubt`, not an
        exception."""

    @abstractmethod
    def floor(self, setting: Setting) -> dict[str, float]:
        """The metrics of a simple method with no network, at which marks fall to zero."""

    @abstractmethod
    def contract(self, setting: Setting, language: Language) -> str:
        """The starter's lines that mark the answer and make the claims, ready to fill in."""

"""An answer in several named parts: those that the student marked, else those that the worker came across."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from grader.evidence import Evidence, Fields, Model, Snapshot, Value
from grader.tasks.base import Setting
from grader.tasks.values import blank

MOST_TRIED = 8
MOST_SNAPSHOTS = 24


@dataclass(frozen=True)
class Parts:
    evidence: Evidence
    task: str
    marked: dict[str, Value]

    @classmethod
    def of(cls, evidence: Evidence, setting: Setting, main: str) -> Self:
        """An answer that is no dict is its `main` part."""
        answer = evidence.value(setting.task, "answer")
        fields = answer.fields if isinstance(answer, Fields) else {main: answer}
        return cls(
            evidence, setting.task, {k: v for k, v in fields.items() if v is not None and not blank(v)}
        )

    def values(self, name: str) -> list[Value]:
        """What may be that part: the marked one, else the latest that were found."""
        return [self.marked[name]] if name in self.marked else self.found(name)[:MOST_TRIED]

    def found(self, name: str) -> list[Value]:
        """What the worker took for that part, the latest first."""
        seen = (m.value for m in reversed(self.evidence.marked) if (m.task, m.role) == (self.task, "found"))
        return [v.fields[name] for v in seen if isinstance(v, Fields) and name in v.fields][:MOST_SNAPSHOTS]

    def snapshots(self, name: str, family: str) -> list[Snapshot]:
        """The model marked as that part, else every one of its family, the latest first."""
        marked = self.marked.get(name)
        chosen = self.evidence.snapshot(marked.snapshot) if isinstance(marked, Model) else None
        found: Iterable[Snapshot] = [chosen] if chosen else reversed(self.evidence.snapshots)
        return [snapshot for snapshot in found if snapshot.family == family][:MOST_SNAPSHOTS]

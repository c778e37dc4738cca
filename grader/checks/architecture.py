"""The network is of the kind asked for."""

from typing import Literal

from grader.checks.base import Case, Check
from grader.message import Message, joined, msg
from grader.results import CheckResult


class ArchitectureCheck(Check):
    kind: Literal["architecture"]

    def name(self) -> Message:
        return msg("Architecture")

    def judge(self, case: Case) -> CheckResult:
        found = case.about.measurement
        if found.structure is None:
            if found.doubt:
                return self.result(case, "review", found.doubt)
            if found.failure:
                return self.result(case, "failed", found.failure)
            return self.earned(case, not found.faults, joined(*found.faults, found.origin))
        graded = msg(
            "Graded: {origin}. Widths {widths}; parameters: {parameters}.",
            origin=found.origin or "—",
            widths="-".join(map(str, found.structure.widths)),
            parameters=found.structure.parameters,
        )
        return self.earned(case, not found.faults, joined(graded, *found.faults))

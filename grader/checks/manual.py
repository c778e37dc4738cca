"""A check that only a person marks, such as an oral defence."""

from typing import Literal

from pydantic import Field

from grader.checks.base import Case, Check
from grader.message import Message, msg
from grader.results import CheckResult


class Manual(Check):
    kind: Literal["manual"]
    gate: bool = Field(False, description="Whether failing it withholds the whole credit.")

    def name(self) -> Message:
        return msg("The teacher's mark")

    def judge(self, case: Case) -> CheckResult:
        return self.result(case, "review", msg("The teacher marks this."), manual=True, gate=self.gate)

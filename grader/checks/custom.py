"""A check that the teacher wrote as a pytest function. It is run when the task is measured."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationInfo, field_validator

from grader.checks.base import Case, Check
from grader.i18n import _
from grader.message import Message, joined, msg
from grader.results import CheckResult


class Custom(Check):
    kind: Literal["pytest"]
    file: Path = Field(description="A Python file, relative to the rubric.")
    test: str = Field(description="The name of the test function in it.")

    @field_validator("file")
    @classmethod
    def _beside_the_rubric(cls, file: Path, info: ValidationInfo) -> Path:
        file = Path((info.context or {}).get("folder", ""), file)
        if not file.is_file():
            raise ValueError(_("There is no file {file}.", file=file))
        return file

    def name(self) -> Message:
        return joined(self.test.removeprefix("test_").replace("_", " ").capitalize())

    def judge(self, case: Case) -> CheckResult:
        found = case.about.measurement
        verdict = found.tests.get(case.id)
        if verdict is None:
            if found.doubt:
                return self.result(case, "review", found.doubt)
            return self.result(case, "skipped", found.failure or msg("There is no network to test."))
        if verdict.true is None:
            return self.result(case, "grader-error", verdict.message)
        return self.earned(case, verdict.true, verdict.message)

"""There is a write-up: prose beyond the starter's, and figures. What it says is for a person to judge."""

from typing import Literal

from pydantic import Field

from grader.checks.base import Case, Check
from grader.message import Message, joined, msg
from grader.results import CheckResult, points


class WriteUp(Check):
    kind: Literal["write-up"]
    words: int = Field(60, ge=1)
    figures: int = Field(1, ge=0)

    def name(self) -> Message:
        return msg("Write-up")

    def judge(self, case: Case) -> CheckResult:
        words, figures = case.measurements.words, case.measurements.figures
        shares = [
            min(1, have / need) for have, need in ((words, self.words), (figures, self.figures)) if need
        ]
        counted = msg(
            "Words of your own: {words} ({words_needed} needed). "
            "Figures: {figures} ({figures_needed} needed).",
            words=words,
            words_needed=self.words,
            figures=figures,
            figures_needed=self.figures,
        )
        if words < self.words and (file := case.measurements.wordless):
            unread = msg(
                "No text could be read from {file}, which may be a scan. A person must look.", file=file
            )
            return self.result(case, "review", joined(counted, unread), provisional=points(self.points))
        hint = msg(
            "Explain and plot your work in Markdown cells, in comments, or in a DOCX or PDF beside the code."
        )
        return self.earned(
            case, sum(shares) / len(shares), joined(counted, hint if min(shares) < 1 else None)
        )

"""One module per kind of check: from measurements and the rubric's settings to points and a message."""

from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from grader.checks.architecture import ArchitectureCheck
from grader.checks.custom import Custom
from grader.checks.manual import Manual
from grader.checks.quality import Quality
from grader.checks.reported import Reported
from grader.checks.runs import Runs
from grader.checks.write_up import WriteUp

T = TypeVar("T")


def _spelled_out(checks: Any) -> Any:
    """`runs: 5` is short for `runs: {kind: runs, points: 5}`."""
    if not isinstance(checks, dict):
        return checks
    return {
        key: {"kind": key, **check} if isinstance(check, dict) else {"kind": key, "points": check}
        for key, check in checks.items()
    }


TaskCheck = Annotated[ArchitectureCheck | Quality | Reported | Custom | Manual, Field(discriminator="kind")]
LabCheck = Annotated[Runs | WriteUp | Manual, Field(discriminator="kind")]
ByName = Annotated[dict[str, T], BeforeValidator(_spelled_out)]

"""Classroom 50's result.json, which takes only whole numbers."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime

from grader.errors import GraderError
from grader.i18n import _
from grader.platforms import common
from grader.reports.escaping import printable
from grader.results import Result, points


def scale(result: Result) -> int:
    """The least of 1, 10 and 100 that makes every check's maximum whole."""
    hundredths = [round(100 * points(check.max_score)) for check in result.checks]
    return next(n for n in (1, 10, 100) if all(n * value % 100 == 0 for value in hundredths))


def identity(environment: Mapping[str, str]) -> dict[str, str]:
    """Whose work this is, from the runner's variables. It stamps the type, owner and time again itself."""
    try:
        return {
            "schema": "classroom50/result/v1",
            "classroom": environment["CLASSROOM"],
            "assignment": environment["ASSIGNMENT"],
            "assignment_type": environment.get("ASSIGNMENT_TYPE") or "individual",
            "owner": environment.get("OWNER") or environment["USERNAME"],
            "submission": environment["SUBMISSION_TAG"],
            "commit": environment["COMMIT_URL"],
            "release": environment["RELEASE_URL"],
            "review": environment.get("REVIEW_URL") or environment["COMMIT_URL"],
            "datetime": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        }
    except KeyError as error:
        text = _(
            "{name} is not set. This command is for Classroom 50's runner; elsewhere use `grader check`."
        )
        raise GraderError(text.format(name=error.args[0])) from error


def scores(result: Result) -> dict[str, object]:
    """The total is rounded, not each check, so it is never more than a half from the true score."""
    factor, tests, earned, possible = scale(result), [], 0, 0
    totals = common.running_totals(result)
    for check, total, text in zip(result.checks, totals, common.explanations(result), strict=True):
        most = round(factor * points(check.max_score))
        score = min(most, math.floor(points(factor * total) + 0.5) - earned)
        earned, possible = earned + score, possible + most
        tests.append(
            {
                "test-name": printable(check.title) or check.id,
                "passed": check.status == "passed",
                "score": score,
                "max-score": most,
                "status": check.status,
                "message": printable(text),
            }
        )
    return {"score": earned, "max-score": possible, "tests": tests}

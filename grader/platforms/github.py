"""GitHub Actions: workflow commands, the job summary, and the output that Classroom's reporter reads."""

import base64
import json
import math
import os
from collections.abc import Iterator
from pathlib import Path

from grader.platforms import common
from grader.reports import outlook, wording
from grader.reports.escaping import for_log
from grader.results import Heading, Result

_LEVELS = {"failed": "error", "grader-error": "error", "partial": "warning", "review": "warning"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def command(level: str, message: str, **properties: str) -> str:
    settings = ",".join(
        f"{key}={for_log(value).translate(_IN_PROPERTY)}" for key, value in properties.items()
    )
    return f"::{f'{level} {settings}'.strip()}::{for_log(message).translate(_IN_MESSAGE)}"


def annotations(result: Result, file: str | None) -> Iterator[str]:
    score, most = wording.score(result.score), wording.score(result.max_score)
    yield command("notice", f"Points {score}/{most}", title="Autograding complete")
    yield command("notice", f'{{"totalPoints":{score},"maxPoints":{most}}}', title="Autograding report")
    place = {"file": file} if file else {}
    for check, text in zip(result.checks, common.explanations(result), strict=True):
        if check.status in _LEVELS and not check.manual:
            yield command(_LEVELS[check.status], text, **place, title=str(check.title))


def reporter_result(result: Result) -> str:
    # The reporter adds floats and prints the sum unrounded. Multiples of the total's last bit add up exactly.
    tests, added, grain = [], 0.0, math.ulp(result.score)
    totals = common.running_totals(result)
    for check, total, text in zip(result.checks, totals, common.explanations(result), strict=True):
        score = round(total / grain) * grain - added
        added += score
        status = {"passed": "pass", "grader-error": "error"}.get(check.status, "fail")
        name = for_log(f"{check.title} ({wording.status(check.status)})")
        # The reporter prints `test_code` always, and `message` only for an error.
        words = {"message": name if status == "error" else "", "test_code": for_log(text)}
        tests.append({"name": name, "status": status, "score": score, **words, "filename": "", "line_no": 0})
    status = "error" if outlook.broken(result) else "pass" if outlook.passes(result) else "fail"
    document = {"version": 1, "status": status, "max_score": result.max_score, "tests": tests}
    return base64.b64encode(json.dumps(document, ensure_ascii=False).encode()).decode()


def _append(variable: str, text: str) -> None:
    if name := os.environ.get(variable):
        with Path(name).open("a", encoding="utf-8", newline="") as file:
            file.write(text)


def set_outputs(**outputs: object) -> None:
    lines = (
        f"{name.replace('_', '-')}={' '.join(str(value).splitlines())}\n" for name, value in outputs.items()
    )
    _append("GITHUB_OUTPUT", "".join(lines))


def publish(heading: Heading, result: Result) -> None:
    _append("GITHUB_STEP_SUMMARY", common.markdown(heading, result))
    set_outputs(
        result=reporter_result(result),
        score=wording.score(result.score),
        max_score=wording.score(result.max_score),
        passed=json.dumps(outlook.passes(result)),
        pending=json.dumps(result.pending),
    )

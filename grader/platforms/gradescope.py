"""Gradescope's results.json, and its container, where the grader is root and the job is another user."""

from pathlib import Path

from grader.platforms import common
from grader.reports import wording
from grader.reports.escaping import printable
from grader.results import Heading, Result, points


def document(heading: Heading, result: Result, seconds: float) -> dict[str, object]:
    tests = [
        {
            "name": printable(f"{check.title} ({wording.status(check.status)})"),
            "score": points(check.score),
            "max_score": points(check.max_score),
            "status": "passed" if check.status == "passed" else "failed",
            "output": printable(text),
            "extra_data": {"id": check.id, "status": check.status},
        }
        for check, text in zip(result.checks, common.explanations(result), strict=True)
    ]
    return {
        "score": result.score,
        "execution_time": round(seconds),
        "output": printable("\n".join([wording.lab_line(heading, result), *common.closing_lines(result)])),
        # By default `output` is shown as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"pending": result.pending, "variant": result.variant, "run": result.run},
        "tests": tests,
    }


def close(*folders: Path | str) -> None:
    """Shut every user but their owner out of these folders."""
    for folder in map(Path, folders):
        if folder.exists():
            folder.chmod(0o700)

"""What the platforms' formats share."""

from collections.abc import Iterator
from itertools import accumulate

from grader.i18n import _
from grader.reports import outlook, wording
from grader.reports.escaping import for_markdown
from grader.results import Heading, Result, points

_MARKS = {
    "passed": "✅",
    "partial": "🟡",
    "failed": "❌",
    "skipped": "➖",
    "review": "⏳",
    "grader-error": "⚠️",
}
# GitHub drops a job summary over 1 MiB whole, and a release's text holds 125,000 characters.
_ALL_MESSAGES = 24_000


def running_totals(result: Result) -> Iterator[float]:
    """The score after each check. It ends at the result's own, whatever rounding or a gate did."""
    return (min(points(total), result.score) for total in accumulate(check.score for check in result.checks))


def explanations(result: Result) -> list[str]:
    """One per check, short enough together for any platform."""
    room = _ALL_MESSAGES // (len(result.checks) or 1)
    texts = map(outlook.explanation, result.checks)
    return [text if len(text) <= room else f"{text[:room]}…" for text in texts]


def closing_lines(result: Result) -> list[str]:
    return [outlook.headline(result), *outlook.remarks(result), *map(str, result.notes)]


def markdown(heading: Heading, result: Result) -> str:
    """For GitHub's job summaries and releases."""
    total = wording.out_of(result.score, result.max_score)
    rows = [("", _("Check"), _("Points"), _("Details")), (":-:", "---", "--:", "---")]
    for check, text in zip(result.checks, explanations(result), strict=True):
        earned = wording.check_points(check).replace(" ", "&nbsp;")
        rows.append((_MARKS[check.status], for_markdown(check.title), earned, for_markdown(text)))
    paragraphs = [
        f"## {for_markdown(wording.lab_line(heading, result))}: {total}",
        *map(for_markdown, closing_lines(result)),
        "\n".join(f"| {' | '.join(row)} |" for row in rows),
    ]
    return "\n\n".join(paragraphs) + "\n"

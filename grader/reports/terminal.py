"""Tables for the terminal. Every cell is a `Text`, which rich does not search for markup."""

from collections import Counter
from collections.abc import Sequence

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from grader.i18n import _
from grader.reports import outlook, wording
from grader.reports.escaping import for_log
from grader.results import CheckResult, Graded, Heading, Result

COLOURS = {
    "passed": "green",
    "partial": "yellow",
    "failed": "red",
    "skipped": "dim",
    "missing": "dim",
    "review": "magenta",
    "grader-error": "magenta",
}
# Laying out a row takes rich about a millisecond, and nobody reads a thousand of them in a terminal.
MOST_ROWS = 150


def text(value: object, style: str = "") -> Text:
    """Anything that may hold a student's words, ready to print."""
    return Text(for_log(value), style=style, overflow="fold")


def _table(*, lines: bool = False) -> Table:
    return Table(box=box.ROUNDED, border_style="dim", show_lines=lines)


def class_table(heading: Heading, graded: Sequence[Graded]) -> Group:
    """A row per student, pending first, and the counts."""
    table = _table()
    table.add_column(_("Student"), overflow="fold", max_width=32)
    table.add_column(_("Variant"), justify="right", overflow="fold")
    table.add_column(_("Score"), justify="right", no_wrap=True)
    table.add_column(_("Result"), overflow="fold")
    table.add_column(_("Why"), overflow="fold")
    for one in wording.pending_first(graded)[:MOST_ROWS]:
        result, standing, check = one.result, wording.standing(one), wording.chief_check(one)
        table.add_row(
            text(wording.name(one)),
            text("" if result.variant is None else result.variant),
            text(wording.out_of(result.score, result.max_score)),
            text(wording.verdict(one), COLOURS[standing]),
            text(_brief(check) if check and standing != "missing" else ""),
        )
    counts = Counter(map(wording.standing, graded))
    lines = [
        _(
            "Passed: {passed}. Not passed: {failed}. Pending: {review}. No hand-in: {missing}.",
            **{name: counts[name] for name in ("passed", "failed", "review", "missing")},
        )
    ]
    if len(graded) > MOST_ROWS:
        lines.insert(0, _("The class page lists all {n} students.", n=len(graded)))
    return Group(text(f"{heading.name}: {heading.title}", "bold"), table, *map(text, lines))


def _brief(check: CheckResult, most: int = 110) -> str:
    words = " ".join(str(check.message).split()) or str(check.title)
    return words if len(words) <= most else words[:most].rsplit(" ", 1)[0] + "..."


def _explanation(check: CheckResult) -> Text:
    lines = [text(check.title, "bold"), *(text(line, "cyan") for line in outlook.figure_lines(check))]
    lines += [text(words) for words in (str(check.message), check.comment) if words]
    return Text("\n", overflow="fold").join(lines)


def check_table(heading: Heading, graded: Graded) -> Group:
    """One result, check by check, with its notes and total."""
    result = graded.result
    table = _table(lines=True)
    table.add_column(_("Check"), overflow="fold")
    table.add_column(_("Result"), overflow="fold")
    table.add_column(_("Points"), justify="right", no_wrap=True)
    for check in result.checks:
        table.add_row(
            _explanation(check),
            text(wording.status(check.status), COLOURS[check.status]),
            text(wording.check_points(check)),
        )
    total = _("Score: {score}", score=wording.out_of(result.score, result.max_score))
    return Group(
        text(wording.lab_line(heading, result), "bold"), table, *map(text, result.notes), text(total, "bold")
    )


def outlook_lines(result: Result) -> Group:
    """A self-check's last words."""
    colour = "green" if outlook.passes(result) else "red"
    return Group(text(outlook.headline(result), f"bold {colour}"), *map(text, outlook.remarks(result)))

"""Tables for the terminal. Every cell is a `Text`, which rich does not search for markup."""

from collections import Counter
from collections.abc import Sequence

from rich import box
from rich.console import Group
from rich.padding import Padding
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
# Nobody reads a thousand rows in a terminal.
MOST_ROWS = 150
REPEATABLE = 40


def text(value: object, style: str = "") -> Text:
    """Anything that may hold a student's words, ready to print."""
    return Text(for_log(value), style=style, overflow="fold")


def indented(value: object, style: str = "") -> Padding:
    return Padding(text(value, style), (0, 0, 0, 4), expand=False)


def class_table(heading: Heading, graded: Sequence[Graded]) -> Group:
    """A line per student, pending first, with the reason under each that is not passed; and the counts."""
    shown = wording.pending_first(graded)[:MOST_ROWS]
    names = [text(" ".join(wording.name(one).split())) for one in shown]
    width = min(40, max((name.cell_len for name in names), default=0))
    varied = len({one.result.variant for one in graded} - {None}) > 1
    lines: list[Text | Padding] = [text(f"{heading.name}: {heading.title}", "bold"), Text()]
    for one, line in zip(shown, names, strict=True):
        result, standing, check = one.result, wording.standing(one), wording.chief_check(one)
        line.pad_right(max(0, width - line.cell_len))
        line.append(f"{wording.out_of(result.score, result.max_score):>14}  ")
        line.append(wording.verdict(one), COLOURS[standing])
        if varied and result.variant is not None:
            line.append(", " + _("variant {n}", n=result.variant), "dim")
        lines.append(line)
        if check and standing in ("review", "failed"):
            lines.append(indented(check.title if check.manual else wording.brief(check), "dim"))
    if len(graded) > MOST_ROWS:
        lines.append(text(_("The class page lists all {n} students.", n=len(graded))))
    counts = Counter(map(wording.standing, graded))
    total = _(
        "Passed: {passed}. Not passed: {failed}. Pending: {review}. No hand-in: {missing}.",
        **{name: counts[name] for name in ("passed", "failed", "review", "missing")},
    )
    return Group(*lines, Text(), text(total))


def _explanation(check: CheckResult, said: set[str]) -> Text:
    """A message that was `said` already, such as why the file could not be read, is not repeated."""
    message = wording.beside_figures(check)
    repeated = message in said and len(message) > REPEATABLE
    said.add(message)
    lines = [text(check.title, "bold"), *(text(line, "cyan") for line in outlook.figure_lines(check))]
    lines += [text(words) for words in (_("As above.") if repeated else message, check.comment) if words]
    return Text("\n", overflow="fold").join(lines)


def check_table(heading: Heading, graded: Graded) -> Group:
    """One result, check by check, with its notes and total."""
    result = graded.result
    table = Table(box=box.ROUNDED, border_style="dim", show_lines=True)
    table.add_column(_("Check"), overflow="fold")
    table.add_column(_("Result"), overflow="fold")
    table.add_column(_("Points"), justify="right", no_wrap=True)
    said: set[str] = set()
    for check in result.checks:
        table.add_row(
            _explanation(check, said),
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

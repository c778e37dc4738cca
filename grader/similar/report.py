"""A comparison as a table in the terminal, and as a page with each pair side by side."""

from functools import cache
from pathlib import Path

from rich.table import Table

from grader.i18n import _
from grader.reports.pages import environment
from grader.reports.terminal import text
from grader.similar.fingerprint import runs
from grader.similar.pairs import Comparison, Pair, Work

LISTED = 1000
SHOWN = 50
_LINES = 1500
_LINE_LENGTH = 500


def label(work: Work) -> str:
    student = work.submission.student
    return _("{student} (earlier)", student=student) if work.earlier else student


def table(comparison: Comparison) -> Table:
    shown = Table(_("Student"), _("Student"), _("Same code"))
    for pair in comparison.pairs[:SHOWN]:
        shown.add_row(text(label(pair.one)), text(label(pair.other)), f"{pair.share:.0%}")
    return shown


def page(comparison: Comparison, title: str) -> str:
    @cache
    def runs_of(work_id: int) -> list[tuple[int, int, int]]:
        return list(runs(by_id[work_id].code, by_id[work_id].language))

    def lines(work: Work, pair: Pair) -> list[tuple[str, str]]:
        """Each line, and whether most of its own code is the `same` in both, or all of it is `given`."""
        code = work.code.split("\n")[:_LINES]
        balance: dict[int, list[bool]] = {}
        for run, first, last in runs_of(id(work)):
            for line in range(first, min(last + 1, len(code))):
                votes = balance.setdefault(line, [])
                if run not in comparison.ignored:
                    votes.append(run in pair.one.runs and run in pair.other.runs)
        kinds = {n: "same" if 2 * sum(votes) > len(votes) else "own" for n, votes in balance.items() if votes}
        return [(line[:_LINE_LENGTH], kinds.get(n, "given")) for n, line in enumerate(code)]

    by_id = {id(work): work for pair in comparison.pairs[:SHOWN] for work in (pair.one, pair.other)}
    template = environment(Path(__file__).with_name("templates")).get_template("similar.html")
    return template.render(
        comparison=comparison, title=title, label=label, lines=lines, listed=LISTED, shown=SHOWN
    )

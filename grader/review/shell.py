"""What `grader mark` prints."""

from collections.abc import Sequence
from pathlib import Path

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table

from grader.errors import GraderError
from grader.gradebook.marking import Decision, Marker, described
from grader.i18n import _
from grader.reports import wording
from grader.reports.terminal import COLOURS, indented, text
from grader.results import CheckResult, Graded
from grader.review.history import attempt_line, changes
from grader.review.publish import republish


def list_pending(markers: Sequence[Marker]) -> None:
    lines: list[RenderableType] = []
    for marker in markers:
        for graded in (standing.graded for standing in marker.standings() if standing.graded.result.pending):
            lines.append(text(f"{wording.name(graded)}, {marker.lab}", "bold"))
            lines += map(indented, filter(None, [wording.why_pending(graded.result)]))
            lines += [
                indented(f"{c.id}  {_offer(c)}".strip(), "cyan") for c in graded.result.checks if c.pending
            ]
    if not lines:
        _say(_("Nothing is pending."))
        return
    Console().print(Group(*lines, ""))
    _say(_("Settle with “grader mark STUDENT CHECK POINTS”, --accept or --reject, or open “grader review”."))


def show(marker: Marker, name: str) -> None:
    graded = marker.find(name).graded
    lines: list[RenderableType] = []
    for check in graded.result.checks:
        line = text(f"{check.id}  {wording.check_points(check)}".strip(), "bold")
        lines += [
            line.append(f"  {wording.status(check.status)}", COLOURS[check.status]),
            indented(_why(check)),
        ]
    Console().print(Group(*lines, ""))
    _say(*graded.result.notes, graded.result.comment)
    _summary(marker.lab, graded)


def history(marker: Marker, name: str) -> None:
    student = marker.find(name).graded.submission.student
    attempts = marker.book.attempts_of(marker.lab, student, marker.course)
    _say(*map(attempt_line, attempts))
    table = Table(_("When"), _("Who"), _("Attempt"), _("Change"), box=box.SIMPLE_HEAD)
    for row in changes(marker, attempts):
        table.add_row(*map(text, row))
    Console().print(table if table.rows else text(_("No marks have been given.")))


def decide(marker: Marker, name: str, decision: Decision) -> None:
    student = marker.find(name).graded.submission.student
    _say(*map(described, marker.decide(student, decision)))
    _summary(marker.lab, marker.find(student).graded)
    republish(marker)


def decide_for_everyone(marker: Marker, decision: Decision) -> None:
    decided = marker.decide_for_waiting(decision)
    if not decided:
        raise GraderError(_("No result in {lab} waits on “{check}”.", lab=marker.lab, check=decision.check))
    for graded in marker.book.results(marker.lab, marker.course):
        if graded.submission.student in decided:
            _summary(marker.lab, graded)
    republish(marker)


def undo(marker: Marker, name: str) -> None:
    student = marker.find(name).graded.submission.student
    _say(*(_("Undone: {change}", change=described(mark)) for mark in marker.book.undo(marker.lab, student)))
    _summary(marker.lab, marker.find(student).graded)
    republish(marker)


def forget(marker: Marker, what: str) -> None:
    book, heading = marker.book, marker.book.heading(marker.lab)
    count = book.forget(marker.lab, Path(what))
    if (
        not count
        and Path(what).exists()
        and what not in (one.result.student for one in book.attempts(marker.lab))
    ):
        raise GraderError(_("No attempt at {lab} came from {path}.", lab=marker.lab, path=what))
    count = count or book.forget(marker.lab, marker.find(what).graded.submission.student)
    _say(_("Attempts removed: {n}. Grading their files brings them back, with any marks.", n=count))
    republish(marker, heading)


def _summary(lab: str, graded: Graded) -> None:
    result = graded.result
    score = wording.out_of(result.score, result.max_score)
    _say(f"{wording.name(graded)}, {lab}: {score}. {wording.verdict(graded)}.")
    if result.pending:
        _say(_("Still waiting: {checks}.", checks=", ".join(c.id for c in result.checks if c.pending)))


def _offer(check: CheckResult) -> str:
    if not (check.pending and check.max_score) or check.provisional is None:
        return ""
    return _("With --accept: {points}.", points=wording.out_of(check.provisional, check.max_score))


def _why(check: CheckResult) -> str:
    lines = [str(check.message) or str(check.title), check.comment, _offer(check)]
    if check.marked:
        lines.append(_("Marked on another attempt.") if check.stale else _("Marked by hand."))
    return "\n".join(filter(None, lines))


def _say(*lines: object) -> None:
    for line in filter(None, lines):
        Console().print(text(line), soft_wrap=True)

"""Who was matched with which file and variant, before anything is run."""

from rich.console import Group
from rich.table import Table

from grader.i18n import _
from grader.intake.classes import Intake
from grader.intake.limits import Unreadable
from grader.intake.program import read_program
from grader.reports import terminal
from grader.submission import Submission


def table(intake: Intake, variant: int | None = None) -> Group:
    """With the intake's notes below it. `variant` is the one given for the whole class."""
    layouts = {
        "plain": _("A file or folder for each student"),
        "moodle": _("Moodle's archive of submissions"),
        "canvas": _("Canvas's archive of submissions"),
        "clones": _("Git clones"),
    }
    shown = Table(title=layouts[intake.layout], title_justify="left")
    for heading in (_("Student"), _("Variant"), _("Program"), _("Files"), _("Handed in"), _("Remarks")):
        shown.add_column(heading, overflow="fold")
    for one in intake.submissions:
        when = f"{one.submitted_at:%Y-%m-%d %H:%M}" if one.submitted_at else _("late") if one.late else ""
        remarks = " ".join(str(remark) for remark in (one.problem, one.doubt) if remark)
        cells = (
            one.student,
            _variant(one, variant),
            one.entry or "",
            str(len(one.files) or ""),
            when,
            remarks,
        )
        shown.add_row(*map(terminal.text, cells), style="yellow" if remarks else None)
    return Group(shown, *(terminal.text(str(note)) for note in intake.notes))


def _variant(submission: Submission, given: int | None) -> str:
    for variant in (submission.variant, given):
        if variant is not None:
            return str(variant)
    try:
        own = read_program(submission).variant
    except Unreadable:
        return ""
    return "" if own is None else _("{n} (from the file)", n=own)

"""`grader mark`."""

from pathlib import Path
from typing import Any

import click

from grader.cli import _options as options
from grader.i18n import _


@click.command(
    help=_(
        "Settle a pending check, or change a mark. POINTS is a number, a percentage, pass, fail, or auto for "
        "the automatic result. With STUDENT alone, show their checks; with nothing, list what is pending."
    )
)
@click.argument("words", metavar="[STUDENT [CHECK [POINTS]]]", nargs=-1)
@click.option("--lab", help=_("The lab, if the gradebook has several."))
@click.option("--accept", is_flag=True, help=_("Accept the provisional figure, or release the hold."))
@click.option("--reject", is_flag=True, help=_("Give no points for the figures that are in doubt."))
@click.option("--comment", metavar="TEXT", help=_("Comment on the check, or on the whole result."))
@click.option("--penalty", metavar="POINTS", help=_("Replace the late penalty; auto brings the rule back."))
@click.option("--attempt", type=int, metavar="N", help=_("Make this attempt the one that counts."))
@click.option("--everyone", is_flag=True, help=_("In place of STUDENT: all for whom CHECK is pending."))
@click.option("--undo", is_flag=True, help=_("Take back the student's last change."))
@click.option("--history", is_flag=True, help=_("Show the student's attempts and every change."))
@click.option("--forget", metavar="PATH|STUDENT", help=_("Remove attempts that were graded by mistake."))
@options.out_option
@options.course_option
def command(
    words: tuple[str, ...], lab: str | None, out: Path | None, course_file: Path | None, **wishes: Any
) -> None:
    from grader.gradebook import Gradebook
    from grader.review.request import Request

    course = options.course_of(course_file)
    with Gradebook(out or course.out, create=False) as book:
        Request(words, **wishes).carry_out(book, lab and course.named(lab), course)

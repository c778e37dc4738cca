"""`grader export`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli._options import course_of, course_option, out_option
from grader.i18n import _

if TYPE_CHECKING:
    from grader.course import Course
    from grader.export import Export
    from grader.gradebook import Gradebook

sheet_argument = click.argument("sheet", type=click.Path(exists=True, dir_okay=False, path_type=Path))
lab_option = click.option("--lab", metavar="LAB", help=_("The lab, if the gradebook has several."))
file_option = click.option(
    "-o", "file", type=click.Path(dir_okay=False, path_type=Path), required=True, help=_("The file to write.")
)
zero_option = click.option(
    "--zero-missing", is_flag=True, help=_("Give the lowest grade to those who handed in nothing.")
)


@click.group(help=_("Write grades for Moodle or Canvas, or the term's sheet."))
def command() -> None:
    pass


@contextmanager
def _opened(out: Path | None, course_file: Path | None) -> Iterator[tuple["Gradebook", "Course"]]:
    from grader.gradebook import Gradebook

    course = course_of(course_file)
    with Gradebook(out or course.out, create=False) as book:
        yield book, course


def _save(export: "Export", file: Path) -> None:
    from grader.reports.escaping import for_log
    from grader.reports.files import write_bytes

    write_bytes(file, export.data)
    for line in (*export.notes, _("Written: {file}", file=file)):
        click.echo(for_log(line))


@command.command(help=_("Fill in the grading worksheet SHEET, as downloaded from the assignment."))
@sheet_argument
@lab_option
@zero_option
@file_option
@out_option
@course_option
def moodle(sheet: Path, lab: str | None, zero_missing: bool, file: Path, **place: Any) -> None:
    from grader.export.moodle import fill

    with _opened(**place) as (book, course):
        name = book.heading(lab and course.named(lab)).name
        _save(fill(sheet, name, book.standings(name, course), course, zero_missing=zero_missing), file)


@command.command(help=_("Fill in the gradebook SHEET, as exported from Canvas."))
@sheet_argument
@lab_option
@click.option("--column", help=_("The assignment's title or number, if the lab's name does not tell."))
@zero_option
@file_option
@out_option
@course_option
def canvas(
    sheet: Path, lab: str | None, column: str | None, zero_missing: bool, file: Path, **place: Any
) -> None:
    from grader.export.canvas import fill

    with _opened(**place) as (book, course):
        heading = book.heading(lab and course.named(lab))
        _save(
            fill(sheet, heading, book.results(heading.name, course), column, zero_missing=zero_missing), file
        )


@command.command(help=_("Pack the students' pages as Moodle's zip of feedback files."))
@lab_option
@file_option
@out_option
@course_option
def feedback(lab: str | None, file: Path, **place: Any) -> None:
    from grader.export.feedback import pack

    with _opened(**place) as (book, course):
        heading = book.heading(lab and course.named(lab))
        _save(pack(heading, book.results(heading.name, course), book.store), file)


@command.command(help=_("Write students by labs, with the term's total, as .xlsx or .csv."))
@file_option
@out_option
@course_option
def term(file: Path, **place: Any) -> None:
    from grader.export.term import sheet

    with _opened(**place) as (book, course):
        _save(
            sheet({lab.name: book.results(lab.name, course) for lab in book.labs()}, course, file.suffix),
            file,
        )

"""Canvas's gradebook CSV."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.export import Export
from grader.export.sheet import Sheet
from grader.i18n import _
from grader.intake.choice import names_lab
from grader.intake.columns import is_canvas, is_header
from grader.results import Graded, Heading
from grader.tables import Table, decimal_mark, number, plain, read_table

_ASSIGNMENT = re.compile(r"(.*?) *\((\d+)\)")


def fill(
    path: Path, heading: Heading, results: Sequence[Graded], assignment: str | None, *, zero_missing: bool
) -> Export:
    table = read_table(path, is_header=is_header)
    if not is_canvas(table):
        raise GraderError(
            _(
                "{file} is not Canvas's gradebook: it needs the columns Student, ID and Section. "
                "Export it from the course's Grades page.",
                file=path.name,
            )
        )
    column = _column(table, heading, assignment)
    possible = next((row for row in table.rows if "points possible" in map(plain, row[:2])), None)
    mark = decimal_mark(cell for row in (possible or [], table.column(column)) for cell in row) or "."
    maximum = number(possible[column], mark) if possible else None
    if not maximum or maximum < 0:
        raise GraderError(
            _(
                "{file} gives no Points Possible for “{column}”. "
                "Set the assignment's points, and export it again.",
                file=path.name,
                column=table.header[column],
            )
        )
    sheet = Sheet(table, results, zero_missing=zero_missing)
    for row in sheet.rows():
        before = sheet.get(row, column).strip()
        if before.upper() in ("EX", "N/A"):
            sheet.remark(_("Excused or not assigned in Canvas, and left so: {names}."), row.name)
        elif row.graded.result.pending and before:
            # Moodle skips a blank, but Canvas deletes the grade.
            sheet.remark(_("Pending, so the grade that they have in Canvas is kept: {names}."), row.name)
        elif row.graded.result.pending:
            sheet.remark(_("Pending, so left blank: {names}."), row.name)
        else:
            sheet.grade(row, column, row.out_of(maximum, mark))
    return sheet.done(_("The grades are in the column “{column}”.", column=table.header[column]))


def _column(table: Table, heading: Heading, wanted: str | None) -> int:
    titles = {i: found for i, cell in enumerate(table.header) if (found := _ASSIGNMENT.fullmatch(cell))}
    if wanted:
        fitting = [
            i for i, found in titles.items() if plain(wanted) in map(plain, (found[0], *found.groups()))
        ]
    else:
        own = {plain(text) for text in (heading.name, heading.title.en, heading.title.ru)}
        fits = {
            i: 2 if plain(found[1]) in own else names_lab(found[1], heading.name)
            for i, found in titles.items()
        }
        fitting = [i for i, fit in fits.items() if fit == max(fits.values()) and fit >= 0]
    if len(fitting) != 1:
        raise GraderError(
            _(
                "Say with --column which assignment in {file} is {lab}. It has: {columns}.",
                file=table.path.name,
                lab=heading.name,
                columns="; ".join(found[0] for found in titles.values()) or "-",
            )
        )
    return fitting[0]

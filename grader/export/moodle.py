"""Moodle's offline grading worksheet."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader import i18n
from grader.errors import GraderError
from grader.export import Export
from grader.export.sheet import Row, Sheet
from grader.i18n import _
from grader.intake.columns import columns, is_header, participant
from grader.reports.escaping import printable
from grader.reports.wording import out_of, score
from grader.results import Graded, Result
from grader.scale import Scale
from grader.tables import Table, decimal_mark, number, read_table

SIGNATURE = "[grader]"
"""Begins our part of a comment: a second export replaces that, and keeps the teacher's words before it."""


def fill(path: Path, results: Sequence[Graded], scale: Scale) -> Export:
    table = read_table(path, is_header=is_header)
    column = _columns(table, results)
    language = "ru" if re.search("[А-я]", table.header[column["grade"]]) else "en"
    numbers = (cell for key in ("maximum", "grade") if key in column for cell in table.column(column[key]))
    mark = decimal_mark(numbers) or ("," if language == "ru" else ".")
    sheet, regraded = Sheet(table, results), False
    for row in sheet.rows():
        before = sheet.get(row, column["grade"]).strip()
        if "editable" in column and sheet.get(row, column["editable"]).strip().casefold() in ("no", "нет"):
            sheet.remark(_("Locked in Moodle, which would skip them: {names}."), row.name)
        elif row.graded.result.pending:
            sheet.set(row, column["grade"], "")
            sheet.remark(
                _("Pending, so left blank; Moodle keeps any grade that they have: {names}."), row.name
            )
        elif sheet.grade(row, column["grade"], _grade(sheet, row, column, mark, scale)):
            regraded |= sheet.get(row, column["graded"]).strip() not in ("", "-")
            if before not in ("", "-", now := sheet.get(row, column["grade"])) and number(before) != (
                number(now) or now
            ):
                sheet.remark(_("An earlier grade is replaced: {names}."), f"{row.name} ({before} → {now})")
            if "comment" in column and not row.absent:
                kept = sheet.get(row, column["comment"]).partition(SIGNATURE)[0].rstrip()
                with _speaking(language):
                    ours = _comment(row.graded.result, sheet.dialect.encoding)
                sheet.set(row, column["comment"], f"{kept} {ours}".lstrip())
    return sheet.done(*_advice(sheet, regraded=regraded))


def _columns(table: Table, results: Sequence[Graded]) -> dict[str, int]:
    column = columns(table)
    if not ({"identifier", "grade", "graded"} <= set(column) and {"maximum", "scale"} & set(column)):
        raise GraderError(
            _(
                "{file} is not Moodle's grading worksheet: it needs the columns Identifier, Grade, "
                "Maximum Grade and Last modified (grade). "
                "Download it from the assignment, in English or Russian.",
                file=table.path.name,
            )
        )
    ours = {g.submission.ids.get("moodle") for g in results if "moodle_folder" in g.submission.ids} - {None}
    if ours and ours.isdisjoint(map(participant, table.column(column["identifier"]))):
        raise GraderError(
            _(
                "{file} is the worksheet of another assignment: none of its participant numbers is in this "
                "lab's archive. Download this assignment's worksheet, or check --lab.",
                file=table.path.name,
            )
        )
    return column


def _grade(sheet: Sheet, row: Row, column: dict[str, int], mark: str, scale: Scale) -> str:
    if "maximum" in column:
        cell = sheet.get(row, column["maximum"])
        maximum = number(cell, mark)
        if maximum is None or maximum <= 0:
            raise GraderError(
                _(
                    "Row {row}: the maximum grade “{value}” is no positive number. Download the sheet again.",
                    row=row.line,
                    value=cell,
                )
            )
        return row.out_of(maximum, mark)
    items = [item.strip() for item in sheet.get(row, column["scale"]).splitlines()]
    band = str(scale.grade(row.graded.result)).casefold() if scale.bands else None
    item = next((item for item in items if item.casefold() == band), None)
    if item is None:
        raise GraderError(
            _(
                "This assignment is graded on a scale. Give the course file's scale these bands: {items}.",
                items=", ".join(items),
            )
        )
    return item


def _comment(result: Result, encoding: str) -> str:
    """Moodle shows a comment as HTML, which also carries what the sheet's encoding lacks."""
    lost = [check for check in result.checks if check.score < check.max_score or check.comment]
    parts = [
        f"{SIGNATURE} {out_of(result.score, result.max_score)}.",
        result.comment,
        *(f"{check.title}: {out_of(check.score, check.max_score)}. {check.comment}" for check in lost),
        _("Taken off for lateness: {points}.", points=score(result.penalty)) if result.penalty else "",
    ]
    text = html.escape(" ".join(printable(" ".join(parts)).split()), quote=False)
    return text.encode(encoding, "xmlcharrefreplace").decode(encoding)


@contextmanager
def _speaking(language: str) -> Iterator[None]:
    before = i18n.language()
    i18n.set_language(language)
    try:
        yield
    finally:
        i18n.set_language(before)


def _advice(sheet: Sheet, *, regraded: bool) -> Iterator[str]:
    if regraded:
        yield _(
            "Some of these students were graded in Moodle before. When you upload, tick “Allow updating records "
            "that have been modified more recently”, or Moodle may skip them."
        )
    encoding, separator = sheet.dialect.encoding, sheet.dialect.separator
    if not encoding.startswith("utf_8") or separator != ",":
        yield _(
            "When you upload, choose the encoding {encoding} and the separator “{separator}”.",
            encoding=encoding.removesuffix("_sig").replace("cp125", "windows-125").replace("_", "-").upper(),
            separator=separator.replace("\t", "tab"),
        )

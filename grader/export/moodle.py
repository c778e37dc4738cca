"""Moodle's offline grading worksheet."""

import html
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from grader.course import Course
from grader.course.lateness import Calendar
from grader.course.scale import Scale
from grader.errors import GraderError
from grader.export import Export
from grader.export.sheet import Row, Sheet
from grader.gradebook.standing import Standing
from grader.i18n import _, speaking
from grader.intake.columns import columns, is_header, participant
from grader.intake.dates import read_time
from grader.reports.escaping import printable
from grader.reports.wording import out_of, score
from grader.results import Graded, Result
from grader.tables import Table, decimal_mark, number, read_table

SIGNATURE = "[grader]"
"""Begins our part of a comment: a second export replaces that, and keeps the teacher's words before it."""


def fill(
    path: Path, lab: str, standings: Sequence[Standing], course: Course, *, zero_missing: bool
) -> Export:
    table, results = read_table(path, is_header=is_header), [one.graded for one in standings]
    column = _columns(table, results)
    language = "ru" if re.search("[А-я]", table.header[column["grade"]]) else "en"
    numbers = (cell for key in ("maximum", "grade") if key in column for cell in table.column(column[key]))
    mark = decimal_mark(numbers) or ("," if language == "ru" else ".")
    calendar = course.calendar(lab, [graded.submission for graded in results])
    uploads = {one.graded.submission.student: one.last_upload for one in standings}
    sheet, regraded = Sheet(table, results, zero_missing=zero_missing), False
    for row in sheet.rows():
        cells = {key: sheet.get(row, index).strip() for key, index in column.items()}
        time = read_time(cells.get("submitted", ""))
        if cells.get("editable", "").casefold() in ("no", "нет"):
            sheet.remark(_("Locked in Moodle, which would skip them: {names}."), row.name)
        elif reason := _withheld(row, time, uploads[row.graded.submission.student], calendar):
            sheet.set(row, column["grade"], "")
            sheet.remark(reason, row.name)
        elif sheet.grade(row, column["grade"], grade := _grade(sheet, row, column, mark, course.scale)):
            regraded |= cells["graded"] not in ("", "-")
            if cells["grade"] not in ("", "-") and not _same(cells["grade"], grade):
                change = f"{row.name} ({cells['grade']} → {grade})"
                sheet.remark(_("An earlier grade is replaced: {names}."), change)
            if "comment" in column and not row.absent:
                kept = sheet.get(row, column["comment"]).partition(SIGNATURE)[0].rstrip()
                with speaking(language):
                    ours = _comment(row.graded.result, sheet.dialect.encoding)
                sheet.set(row, column["comment"], f"{kept} {ours}".lstrip())
    return sheet.done(*_advice(sheet, regraded=regraded))


def _withheld(row: Row, time: datetime | None, last_upload: datetime | None, calendar: Calendar) -> str:
    """Why a row gets no grade. The sheet's `time` of submission may be news to the gradebook."""
    submission = row.graded.submission
    if row.graded.result.pending:
        return _("Pending, so left blank; Moodle keeps any grade that they have: {names}.")
    if time is None:
        return ""
    if row.absent or (last_upload and time.timestamp() > last_upload.timestamp()):
        return _(
            "Left blank, since they have handed in after the archive was downloaded "
            "(download it again, and grade it with this sheet as a --roster): {names}."
        )
    late = calendar.lateness(submission.model_copy(update={"submitted_at": time}))
    if submission.submitted_at is None and (late.share or late.doubt):
        return _(
            "Left blank, since they were late and were graded with no time of submission "
            "(grade again with this sheet as a --roster): {names}."
        )
    return ""


def _same(one: str, other: str) -> bool:
    return one == other or (number(one) is not None and number(one) == number(other))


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


def _advice(sheet: Sheet, *, regraded: bool) -> Iterator[str]:
    if regraded:
        yield _(
            "Some of these students were graded in Moodle before. When you upload, tick “Allow updating "
            "records that have been modified more recently”, or Moodle may skip them."
        )
    encoding, separator = sheet.dialect.encoding, sheet.dialect.separator
    if not encoding.startswith("utf_8") or separator != ",":
        yield _(
            "When you upload, choose the encoding {encoding} and the separator “{separator}”.",
            encoding=encoding.removesuffix("_sig").replace("cp125", "windows-125").replace("_", "-").upper(),
            separator=separator.replace("\t", "tab"),
        )

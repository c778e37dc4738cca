"""The term's sheet: students by labs, on the course's scale."""

import io
from collections.abc import Mapping, Sequence

from grader.course import Course
from grader.errors import GraderError
from grader.export import Export
from grader.i18n import _
from grader.intake.names import words
from grader.reports.escaping import printable
from grader.reports.records import spreadsheet_csv
from grader.results import Graded

Cell = str | float | None


def sheet(results: Mapping[str, Sequence[Graded]], course: Course, suffix: str) -> Export:
    """From each graded lab's results, in the format that `suffix` names."""
    if suffix.lower() not in (".xlsx", ".csv"):
        raise GraderError(
            _("The term's sheet is written as XLSX or CSV. End the file's name with .xlsx or .csv.")
        )
    if not results:
        raise GraderError(_("Nothing is graded yet. Run “grader grade”."))
    labs = [lab for lab in dict.fromkeys([*course.names(), *results]) if lab in results]
    by_lab = {lab: {graded.submission.student: graded.result for graded in results[lab]} for lab in labs}
    groups = {g.submission.student: "" for lab in labs for g in results[lab]}
    groups |= {
        g.submission.student: g.submission.group for lab in labs for g in results[lab] if g.submission.group
    }
    weighted = len({course.lab(lab).weight for lab in labs}) > 1
    titles = [f"{lab} (×{course.lab(lab).weight:g})" if weighted else lab for lab in labs]
    rows: list[list[Cell]] = [[_("Student"), _("Group"), *titles, _("Total, %"), _("Grade"), _("Pending")]]
    waiting = []
    for student in sorted(groups, key=lambda student: (groups[student], words(student), student)):
        own = {lab: by_lab[lab].get(student) for lab in labs}
        total = course.total(own)
        grades = [course.scale.grade(result) if result else course.scale.of(0) for result in own.values()]
        pending = [lab for lab, result in own.items() if result and result.pending]
        percent = None if total.grade is None else total.percent
        rows.append(
            [
                student,
                groups[student],
                *map(_numeric, grades),
                percent,
                _numeric(total.grade),
                ", ".join(pending),
            ]
        )
        waiting += [student] * bool(pending)
    notes = [_("Students: {students}. Labs: {labs}.", students=len(groups), labs=len(labs))]
    if waiting:
        notes.append(_("Pending, so left blank: {names}.", names="; ".join(waiting)))
    if later := [lab for lab in course.names() if lab not in results]:
        notes.append(_("Not graded yet, and not in the total: {labs}.", labs=", ".join(later)))
    data = _workbook(rows) if suffix.lower() == ".xlsx" else "".join(spreadsheet_csv(rows)).encode()
    return Export(data, notes)


def _numeric(grade: Cell) -> Cell:
    """A band called 5 is a number, which a spreadsheet can average."""
    return int(grade) if isinstance(grade, str) and grade.isdecimal() else grade


def _workbook(rows: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    page = book.active
    page.title = _("Term")
    for row in rows:
        page.append([printable(cell) or None if isinstance(cell, str) else cell for cell in row])
    for column in page.columns:
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl takes `=…` for a formula.
        column[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in column)
        page.column_dimensions[column[0].column_letter].width = min(width, 45) + 4
    page.freeze_panes = "B2"
    page.auto_filter.ref = page.dimensions
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()

"""An LMS's sheet, its rows matched with results. Every cell that is not set stays as it was."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.course.scale import percent
from grader.errors import GraderError
from grader.export import Export
from grader.i18n import _
from grader.intake.people import Directory, Person
from grader.intake.roster import people_in
from grader.reports.wording import standing
from grader.results import Graded, points
from grader.tables import Dialect, Table, write_csv


@dataclass(frozen=True)
class Row:
    line: int
    name: str
    graded: Graded

    @property
    def absent(self) -> bool:
        return standing(self.graded) == "missing" and not self.graded.result.score

    def out_of(self, maximum: float, mark: str) -> str:
        """The grade as the sheet writes numbers. An LMS drops one above the maximum."""
        grade = min(points(percent(self.graded.result) * maximum / 100), int(maximum * 100 + 1e-6) / 100)
        return f"{grade:.2f}".replace(".", mark)


class Sheet:
    def __init__(self, table: Table, results: Sequence[Graded], *, zero_missing: bool) -> None:
        self._table, self._results, self._zero_missing = table, results, zero_missing
        self._grid = [list(row) for row in table.grid]
        self._remarks: dict[str, list[str]] = defaultdict(list)
        self._written = 0

    def rows(self) -> Iterator[Row]:
        """Those that have a result; everyone else, in the sheet or the gradebook, is remarked on."""
        listed = list(people_in(self._table, details=False))
        known = [Person(s.name or s.student, s.group, s.ids) for s in (g.submission for g in self._results)]
        matches = Directory(known).match([person for _line, person in listed])
        used = {match.sure for match in matches}
        if not used - {None}:
            raise GraderError(
                _(
                    "No student in {file} has a result in this lab. Check that the sheet is this class's, "
                    "or grade again with it as the roster.",
                    file=self._table.path.name,
                )
            )
        for (line, person), match in zip(listed, matches, strict=True):
            name = person.name or person.ids.get("moodle", "")
            if match.sure is not None:
                yield Row(line, name, self._results[match.sure])
            elif match.possible:
                self.remark(
                    _(
                        "Left as they were, since the name fits no result for certain "
                        "(grade again with the sheet as a roster): {names}."
                    ),
                    name,
                )
            else:
                self.remark(_("Left as they were, since they have no result: {names}."), name)
        for index, graded in enumerate(self._results):
            if index not in used:
                self.remark(
                    _("Graded, but not in the sheet, so the LMS will not get these grades: {names}."),
                    graded.submission.student,
                )

    def get(self, row: Row, column: int) -> str:
        cells = self._grid[row.line - 1]
        return cells[column] if column < len(cells) else ""

    def set(self, row: Row, column: int, text: str) -> None:
        cells = self._grid[row.line - 1]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def grade(self, row: Row, column: int, text: str) -> bool:
        """Whether it was written: a zero for no hand-in never replaces what the teacher has given."""
        if row.absent and self.get(row, column).strip() not in ("", "-"):
            self.remark(_("No hand-in, so the grade that they have is kept: {names}."), row.name)
            return False
        if row.absent and not self._zero_missing:
            self.remark(
                _("No hand-in, so left blank (--zero-missing gives the lowest grade): {names}."), row.name
            )
            return False
        if row.absent:
            self.remark(_("No hand-in, so the lowest grade: {names}."), row.name)
        self.set(row, column, text)
        self._written += 1
        return True

    def remark(self, sentence: str, name: str) -> None:
        self._remarks[sentence].append(name)

    @property
    def dialect(self) -> Dialect:
        return self._table.dialect or Dialect("utf_8_sig")

    def done(self, *notes: str) -> Export:
        remarks = [sentence.format(names="; ".join(names)) for sentence, names in self._remarks.items()]
        written = _("Grades filled in: {n}.", n=self._written)
        return Export(write_csv(self._grid, self.dialect), [written, *remarks, *notes])

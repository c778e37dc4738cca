"""The gradebook: every attempt's automatic result, and apart from them the teacher's marks."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pydantic import ValidationError

from grader.errors import GraderError
from grader.gradebook.database import Database
from grader.gradebook.records import Attempt, Folio, Mark
from grader.gradebook.standing import Standing, counted, hold, standings
from grader.gradebook.store import M, Store
from grader.i18n import _
from grader.message import msg
from grader.results import Graded, Heading, Result
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.course import Course
    from grader.course.lateness import Calendar

FILE = "gradebook.sqlite"
OUTDATED = "outdated"

Marks = dict[str, list[Mark]]
"""By student."""


class Gradebook:
    """Threads may share one, and several commands may have the same folder open."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.folder = folder.absolute()
        if not create and not (folder / FILE).is_file():
            text = _(
                "There is no gradebook in {folder}. Run “grader grade” first, or name its folder with --out."
            )
            raise GraderError(text.format(folder=folder))
        self._database = Database(self.folder / FILE)
        self.store = Store(self.folder / "store")
        # Parsing is most of the cost of reading a lab, and one mark reads it several times.
        self._parsed: dict[str, Graded] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._database.close()

    @property
    def revision(self) -> int:
        """Changes whenever another command has written."""
        return self._database.revision

    def record(self, heading: Heading, graded: Graded, source: Path | None = None) -> None:
        """Save the result of a hand-in just read from `source`. Changed files are a new attempt."""
        lab, submission = heading.name, self._portable(graded.submission)
        with self._database.transaction(write=True) as db:
            db.execute(
                "INSERT INTO labs VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET heading = excluded.heading",
                (lab, heading.model_dump_json()),
            )
            origin = str(source.resolve()) if source else ""
            _save(db, lab, graded.model_copy(update={"submission": submission}), origin)

    def forget(self, lab: str, what: Path | str) -> int:
        """Remove the attempts that came from a path, or a student's, and count them. Marks stay."""
        column, value = ("origin", str(what.resolve())) if isinstance(what, Path) else ("student", what)
        with self._database.transaction(write=True) as db:
            return db.execute(f"DELETE FROM attempts WHERE lab = ? AND {column} = ?", (lab, value)).rowcount

    def rescore(self, lab: str, graded: Graded, result: Result | None) -> None:
        """Replace the result of one of `attempts`. `None`: today's rubric could not score it."""
        if result is None:
            reason = msg(
                "This attempt was scored by an earlier rubric, and could not be scored again. "
                "Grade its files again, or accept the earlier score."
            )
            checks = [check for check in graded.result.checks if check.id != OUTDATED]
            checks.append(hold(OUTDATED, msg("Earlier rubric"), reason))
            result = graded.result.model_copy(update={"checks": tuple(checks)})
        submission = self._portable(graded.submission)
        text = graded.model_copy(update={"submission": submission, "result": result}).model_dump_json()
        with self._database.transaction(write=True) as db:
            db.execute(
                "UPDATE attempts SET graded = ? WHERE lab = ? AND student = ? AND digest = ?",
                (text, lab, submission.student, submission.digest),
            )

    def labs(self) -> list[Heading]:
        """In the order first graded."""
        with self._database.transaction() as db:
            rows = db.execute(
                "SELECT heading FROM labs WHERE name IN (SELECT lab FROM attempts) ORDER BY rowid"
            ).fetchall()
        return [self._read(Heading, text) for (text,) in rows]

    def heading(self, lab: str | None) -> Heading:
        """The graded lab with that name, first part of a name or rubric's path; `None`: the only one."""
        labs = self.labs()
        found = [one for one in labs if lab is None or one.name in (lab, Path(lab).stem)]
        found = found or [one for one in labs if one.name.partition("-")[0] == lab]
        if len(found) == 1:
            return found[0]
        if not labs:
            raise GraderError(_("Nothing is graded in {folder} yet. Run “grader grade”.", folder=self.folder))
        names = ", ".join(one.name for one in labs)
        raise GraderError(_("Choose one of the graded labs with --lab: {names}.", names=names))

    def attempts(self, lab: str) -> list[Graded]:
        """Every attempt's automatic result, each student's oldest first."""
        return [attempt.graded for folio in self._folios(lab).values() for attempt in folio.attempts]

    def results(self, lab: str, course: "Course | None" = None) -> list[Graded]:
        """For each student the attempt that counts, with marks and lateness applied."""
        return [standing.graded for standing in self.standings(lab, course)]

    def standings(self, lab: str, course: "Course | None" = None) -> list[Standing]:
        folios, calendar = self._dated(lab, course)
        best = course is not None and course.counts(lab) == "best"
        return [counted(folio, calendar, best=best) for folio in folios.values()]

    def standing(self, lab: str, student: str, course: "Course | None" = None) -> Standing | None:
        """Of the student with that key."""
        folios, calendar = self._dated(lab, course)
        best = course is not None and course.counts(lab) == "best"
        return counted(folios[student], calendar, best=best) if student in folios else None

    def attempts_of(self, lab: str, student: str, course: "Course | None" = None) -> list[Standing]:
        folios, calendar = self._dated(lab, course)
        return standings(folios[student], calendar)

    def change(self, lab: str, decide: Callable[[], Marks]) -> Marks:
        """Save the marks that `decide` gives, a step to undo for each student. No one writes meanwhile."""
        with self._database.transaction(write=True, precious=True) as db:
            decided = decide()
            for student, marks in decided.items():
                (change,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM marks").fetchone()
                db.executemany(
                    "INSERT INTO marks (lab, student, change, mark) VALUES (?, ?, ?, ?)",
                    [(lab, student, change, mark.model_dump_json()) for mark in marks],
                )
        return decided

    def undo(self, lab: str, student: str) -> list[Mark]:
        """Take back the last change that still stands. The history keeps it."""
        with self._database.transaction(write=True, precious=True) as db:
            (change,) = db.execute(
                "SELECT max(change) FROM marks WHERE lab = ? AND student = ? AND undone_at IS NULL",
                (lab, student),
            ).fetchone()
            if change is None:
                raise GraderError(_("{student} has no mark to undo in {lab}.", student=student, lab=lab))
            db.execute(
                "UPDATE marks SET undone_at = ? WHERE change = ?", (datetime.now(UTC).isoformat(), change)
            )
            rows = db.execute("SELECT mark FROM marks WHERE change = ? ORDER BY id", (change,)).fetchall()
        return [Mark.model_validate_json(text) for (text,) in rows]

    def history(self, lab: str, student: str) -> list[tuple[Mark, bool]]:
        """Every mark ever made, oldest first, and whether it was undone."""
        with self._database.transaction() as db:
            rows = db.execute(
                "SELECT mark, undone_at FROM marks WHERE lab = ? AND student = ? ORDER BY id", (lab, student)
            ).fetchall()
        return [(Mark.model_validate_json(text), undone is not None) for text, undone in rows]

    def _dated(self, lab: str, course: "Course | None") -> "tuple[dict[str, Folio], Calendar | None]":
        folios = self._folios(lab)
        students = [folio.attempts[-1].graded.submission for folio in folios.values()]
        return folios, course.calendar(lab, students) if course else None

    def _folios(self, lab: str) -> dict[str, Folio]:
        with self._database.transaction() as db:
            attempts = db.execute(
                "SELECT student, graded, seen_at, uploaded_at FROM attempts "
                "WHERE lab = ? ORDER BY student, number",
                (lab,),
            ).fetchall()
            marks = db.execute(
                "SELECT student, mark FROM marks WHERE lab = ? AND undone_at IS NULL ORDER BY id", (lab,)
            ).fetchall()
        folios: dict[str, Folio] = defaultdict(Folio)
        parsed: dict[str, Graded] = {}
        for student, text, seen, uploaded in attempts:
            graded = parsed[text] = self._parsed.get(text) or self._read(Graded, text)
            if (folder := graded.submission.folder) and not folder.is_absolute():
                submission = graded.submission.model_copy(update={"folder": self.folder / folder})
                graded = graded.model_copy(update={"submission": submission})
            uploaded_at = uploaded and datetime.fromisoformat(uploaded)
            folios[student].attempts.append(Attempt(graded, datetime.fromisoformat(seen), uploaded_at))
        self._parsed = parsed
        for student, text in marks:
            folios[student].marks.append(Mark.model_validate_json(text))
        for folio in folios.values():
            # Archives may be graded in any order; where the LMS gives every time, that decides.
            if all(attempt.uploaded_at for attempt in folio.attempts):
                folio.attempts.sort(key=lambda attempt: (attempt.uploaded_at or attempt.seen_at).timestamp())
        return {student: folio for student, folio in folios.items() if folio.attempts}

    def _read(self, kind: type[M], text: str) -> M:
        try:
            return kind.model_validate_json(text)
        except ValidationError as error:
            words = _(
                "{file} holds a record that this grader cannot read. Upgrade the grader, or restore the file."
            )
            raise GraderError(words.format(file=self.folder / FILE)) from error

    def _portable(self, submission: Submission) -> Submission:
        """Files unpacked inside our folder are named from it, so that it can be moved."""
        if submission.folder is None:
            return submission
        folder = submission.folder.absolute()
        inside = folder.is_relative_to(self.folder)
        return submission.model_copy(update={"folder": folder.relative_to(self.folder) if inside else folder})


def _save(db: sqlite3.Connection, lab: str, graded: Graded, origin: str) -> None:
    submission = graded.submission
    who = (lab, submission.student)
    rows = db.execute(
        "SELECT digest, number, origin, seen_at, uploaded_at, graded FROM attempts "
        "WHERE lab = ? AND student = ? ORDER BY number",
        who,
    ).fetchall()
    handed_in = [row for row in rows if row[0] or Graded.model_validate_json(row[5]).submission.folder]
    if submission.folder is None and handed_in:
        return
    if len(handed_in) < len(rows):
        db.execute("DELETE FROM attempts WHERE lab = ? AND student = ? AND digest = ''", who)
    number = handed_in[-1][1] + 1 if handed_in else 1
    seen_at = datetime.now(UTC).isoformat()
    uploaded_at = submission.submitted_at.isoformat() if submission.submitted_at else None
    for row in (row for row in handed_in if row[0] == submission.digest):
        # Old files where the newest came from were put back. Elsewhere, an old download is graded again.
        if row is handed_in[-1] or not origin or origin != handed_in[-1][2]:
            number, origin, seen_at = row[1:4]
        times = filter(None, (row[4], uploaded_at))
        uploaded_at = max(times, key=lambda time: datetime.fromisoformat(time).timestamp(), default=None)
        submission = _merged(Graded.model_validate_json(row[5]).submission, submission)
    text = graded.model_copy(update={"submission": submission}).model_dump_json()
    db.execute(
        "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*who, submission.digest, number, origin, seen_at, uploaded_at, text),
    )


def _merged(before: Submission, now: Submission) -> Submission:
    """A regrade forgets nothing that the roster said, and files once handed in on time stay on time."""
    times = filter(None, (before.submitted_at, now.submitted_at))
    return now.model_copy(
        update={
            "name": now.name or before.name,
            "group": now.group or before.group,
            "ids": before.ids | now.ids,
            "submitted_at": min(times, key=datetime.timestamp, default=None),
            "late": before.late and now.late,
        }
    )

"""What the words and options of one `grader mark` ask for."""

from dataclasses import dataclass

from grader.course import Course
from grader.errors import GraderError
from grader.gradebook import Gradebook
from grader.gradebook.marking import Decision, Marker
from grader.i18n import _
from grader.review import shell


@dataclass(frozen=True)
class Request:
    words: tuple[str, ...]
    accept: bool = False
    reject: bool = False
    comment: str | None = None
    penalty: str | None = None
    attempt: int | None = None
    everyone: bool = False
    undo: bool = False
    history: bool = False
    forget: str | None = None

    def carry_out(self, book: Gradebook, lab: str | None, course: Course | None) -> None:
        if self == Request(()):
            labs = [book.heading(lab)] if lab else book.labs()
            shell.list_pending([Marker(book, heading.name, course) for heading in labs])
            return
        marker = Marker(book, book.heading(lab).name, course)
        student, decision = self._read()
        if self.forget:
            shell.forget(marker, self.forget)
        elif self.everyone:
            shell.decide_for_everyone(marker, decision)
        elif self.undo:
            shell.undo(marker, student)
        elif self.history:
            shell.history(marker, student)
        elif decision == Decision():
            shell.show(marker, student)
        else:
            shell.decide(marker, student, decision)

    def _read(self) -> tuple[str, Decision]:
        """No word or option is passed over: it might be a mark that the teacher believes given."""
        words = ["", *self.words] if self.everyone else [*self.words]
        if len(words) > 3:
            raise GraderError(_("Write STUDENT CHECK POINTS, and put a name with spaces in quotes."))
        student, check, value = [*words, "", "", ""][:3]
        if bool(value) + self.accept + self.reject > 1:
            raise GraderError(_("Give either POINTS, --accept or --reject."))
        value = "accept" if self.accept else "reject" if self.reject else value
        decision = Decision(check, value or None, self.comment, self.penalty, self.attempt)
        deciding = decision != Decision() or self.everyone
        if deciding + self.undo + self.history + bool(self.forget) > 1 or (self.forget and student):
            raise GraderError(_("--undo and --history take only STUDENT, and --forget only its own value."))
        if self.everyone and not check:
            raise GraderError(_("With --everyone, name the check."))
        if not (student or self.everyone or self.forget):
            raise GraderError(_("Name the student."))
        if check and decision == Decision(check):
            raise GraderError(_("Give POINTS, --accept or --comment too. Put a name with spaces in quotes."))
        return student, decision

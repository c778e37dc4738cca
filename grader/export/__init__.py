"""Grades on their way out: an LMS's own sheet filled in, Moodle's feedback zip, the term's sheet."""

from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _
from grader.intake.files import replace_file


@dataclass(frozen=True)
class Export:
    data: bytes
    notes: list[str]
    """What the teacher should know before uploading: an LMS skips rows without a word."""

    def save(self, file: Path) -> None:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(file, self.data)
        except OSError as error:
            text = _("Cannot write {path}: {reason}. Close it if it is open, or choose another place.")
            raise GraderError(text.format(path=file, reason=error.strerror)) from error

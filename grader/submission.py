"""One student's hand-in, as intake found it, and the program read from it."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from grader.base import Frozen
from grader.job import Language
from grader.message import Message


class Submission(Frozen):
    student: str
    """The student's key in the gradebook, the same in every lab."""
    name: str = ""
    group: str = ""
    ids: dict[str, str] = {}
    """Other names of the student: `record_book`, `email`, `login`, `moodle`, `moodle_folder`, `canvas`."""
    variant: int | None = None
    """The roster's."""
    folder: Path | None = None
    """Where the files are; `None` when nothing was handed in."""
    files: tuple[str, ...] = ()
    """What the job may see, as POSIX paths inside `folder`."""
    entry: str | None = None
    """The program among `files`; `None` with a `problem`."""
    write_ups: tuple[str, ...] = ()
    """DOCX and PDF files among `files`."""
    digest: str = ""
    """Of the files' names and contents."""
    problem: Message | None = None
    """Why there is nothing to run."""
    doubt: Message | None = None
    """What only the teacher can decide, such as a tie between two notebooks. The result is pending."""
    submitted_at: datetime | None = None
    late: bool = False
    """The LMS's own flag, where it gives no time."""


class Source(Frozen):
    kind: Literal["code", "markdown"]
    text: str


class Program(Frozen):
    language: Language
    script: bool
    cells: tuple[Source, ...]
    """A script is one code cell."""
    prose: str = ""
    """The notebook's Markdown, or the script's comments and free-standing strings."""
    variant: int | None = None
    """From a `VARIANT = n` line."""
    lab: str | None = None
    """From a `LAB = "name"` line, which starters have."""

    @property
    def code(self) -> tuple[str, ...]:
        return tuple(cell.text for cell in self.cells if cell.kind == "code")

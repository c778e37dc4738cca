"""`grader similar`: the hand-ins to compare, and the code that they were all given."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _
from grader.intake import Unreadable, read_class, read_file
from grader.rubric import Lab
from grader.similar.fingerprint import fingerprint, text_of
from grader.similar.pairs import Work, works
from grader.similar.public import public, starter_runs


def given(lab: Lab, bases: Sequence[Path]) -> set[int]:
    runs = starter_runs(lab) | public(lab.name).given
    for path in bases:
        try:
            program = read_file(path)
        except Unreadable as error:
            raise GraderError(str(error.message)) from error
        runs |= fingerprint(text_of(program), program.language)
    return runs


def works_in(path: Path, lab: str, *, earlier: bool = False) -> list[Work]:
    # Apart from the gradebook's folder, whose register of students must not learn another year's names.
    with tempfile.TemporaryDirectory(prefix="grader-") as work:
        found = works(read_class(path, Path(work), lab=lab).submissions, earlier=earlier)
    if not found:
        raise GraderError(_("There is no program to compare in {path}.", path=path))
    return found

"""`grader similar`: the hand-ins to compare, and the code that they were all given."""

import tempfile
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import get_args

from grader.errors import GraderError
from grader.i18n import _
from grader.intake import Unreadable, read_class, read_file
from grader.job import Language
from grader.rubric import Lab
from grader.similar.fingerprint import fingerprint, of_program
from grader.similar.pairs import Work, works
from grader.similar.public import public
from grader.starter import given_code


def given(lab: Lab, bases: Sequence[Path]) -> set[int]:
    runs = set(public(lab.name).handout)
    for variant, language in product(lab.distinct_variants(), get_args(Language)):
        runs |= fingerprint(given_code(lab, variant, language), language)
    for path in bases:
        try:
            program = read_file(path)
        except Unreadable as error:
            raise GraderError(str(error.message)) from error
        runs |= of_program(program)
    return runs


def works_in(path: Path, lab: str, *, earlier: bool = False) -> list[Work]:
    # Apart from the gradebook's folder, whose register of students must not learn another year's names.
    with tempfile.TemporaryDirectory(prefix="grader-") as work:
        found = works(read_class(path, Path(work), lab=lab).submissions, earlier=earlier)
    if not found:
        raise GraderError(_("There is no program to compare in {path}.", path=path))
    return found

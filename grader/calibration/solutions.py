"""Solutions of the lab's author as hand-ins, set to a variant and edited as an audit asks."""

import re
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_cache_path

from grader.base import digest
from grader.errors import GraderError
from grader.gradebook import Store
from grader.i18n import _
from grader.intake import Unreadable, read_file
from grader.rubric import Lab
from grader.submission import Submission
from grader.text import decode


def store() -> Store:
    """Runs of solutions are kept, so that tuning a rubric runs none of them again."""
    return Store(user_cache_path("grader") / "calibration")


def reference_of(lab: Lab) -> Path:
    if lab.reference is None or not lab.reference.is_file():
        raise GraderError(
            _(
                "The reference solution of {lab} is not here. Name it under `reference` in the rubric; "
                "those of the grader's own labs are only in a checkout of its repository.",
                lab=lab.name,
            )
        )
    return lab.reference


def code_digest(path: Path) -> str:
    """Of a solution's code, so that its prose can change without outdating the baseline."""
    try:
        lines = (line for cell in read_file(path).code for line in cell.splitlines())
    except Unreadable as error:
        raise GraderError(str(error.message)) from error
    return digest(re.sub(r"[\s,]", "", "".join(line.partition("#")[0] for line in lines)))


def hand_in(path: Path, folder: Path, variant: int, edits: Mapping[str, str] | None = None) -> Submission:
    """A copy under `folder`. Each key of `edits` is replaced by its value, and must be there."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise GraderError(_("Cannot read {file}: {cause}.", file=path, cause=error.strerror)) from error
    # In a notebook's JSON the line begins with a quote.
    text = re.sub(r'^(\s*"?VARIANT *(?:=|<-) *)\d+', rf"\g<1>{variant}", text, flags=re.MULTILINE)
    for old, new in (edits or {}).items():
        if old not in text:
            raise GraderError(
                _("The audit replaces `{text}`, which {file} does not hold.", text=old, file=path.name)
            )
        text = text.replace(old, new)
    return written(text, path.name, folder)


def written(text: str, name: str, folder: Path) -> Submission:
    key = digest(text, name)
    (folder / key).mkdir(parents=True, exist_ok=True)
    (folder / key / name).write_text(text, encoding="utf-8")
    return Submission(student=name, folder=folder / key, files=(name,), entry=name, digest=key)

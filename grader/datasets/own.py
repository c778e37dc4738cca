"""A teacher's own data: a table, a corpus, or a folder of pictures."""

from pathlib import Path

from grader.datasets import pictures, published
from grader.datasets.records import Whole
from grader.datasets.spec import DataSet
from grader.errors import GraderError
from grader.i18n import _


def files_of(path: Path) -> list[Path]:
    """The files that the data is read from, in one order on every system."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise GraderError(
            _(
                "The data {path} does not exist. Correct `file` in the rubric: it is read from beside it.",
                path=path,
            )
        )
    found = [
        file
        for file in (*path.glob("*"), *path.glob("*/*"))
        if file.suffix.lower() in pictures.SUFFIXES
        and not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(path).parts)
    ]
    if not found:
        raise GraderError(
            _("{path} holds no pictures. Put each class's into a folder of its own there.", path=path)
        )
    return sorted([file for file in found if file.parent != path] or found, key=lambda file: file.parts)


def read(spec: DataSet, path: Path) -> Whole:
    if path.is_dir():
        files = files_of(path)
        labels = [file.parent.name for file in files if file.parent != path]
        return pictures.picture_files(path.resolve().name, files, labels)
    if path.suffix.lower() == ".txt" and not (spec.target or spec.period or spec.withhold):
        return published.corpus(path.stem, path)
    from grader.datasets.own_table import read_own_table

    return read_own_table(spec, path)

"""Running the command line, and the files that a teacher gives it."""

import csv
import io
import shlex
from pathlib import Path

from click.testing import CliRunner

from grader.cli import cli


def run(line, code=0):
    result = CliRunner().invoke(cli, shlex.split(line), catch_exceptions=False, env={"COLUMNS": "200"})
    assert result.exit_code == code, result.output
    return result.output


def write_csv(path, rows, encoding="utf-8-sig", **dialect):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def read_csv(path, encoding="utf-8-sig", **dialect):
    return list(csv.reader(io.StringIO(Path(path).read_text(encoding=encoding)), **dialect))


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def changed_columns(before, after):
    rows = zip(before, after, strict=True)
    return {name for old, new in rows for name, a, b in zip(before[0], old, new, strict=True) if a != b}

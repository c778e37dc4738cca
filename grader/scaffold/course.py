"""The course file that `grader init` writes."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from tzlocal import get_localzone_name

from grader import i18n
from grader.course import FILE, RUBRIC_SUFFIXES
from grader.rubric import load_lab
from grader.scaffold.files import render, write_new


def write_course(labs: Sequence[str], roster: Path | None) -> Path:
    """In the current folder."""
    keys = {load_lab(lab).name: lab for lab in labs}
    text = render(
        "course.yaml.jinja",
        language=i18n.language(),
        roster=roster and roster.as_posix(),
        zone=get_localzone_name() or "UTC",
        labs=[
            Path(lab).as_posix() if lab.lower().endswith(RUBRIC_SUFFIXES) else n for n, lab in keys.items()
        ],
        year=datetime.now(UTC).year,
    )
    write_new({Path(FILE): text})
    return Path(FILE)

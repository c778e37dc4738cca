"""Filling in a template, and writing the result where nothing is lost."""

import json
from collections.abc import Mapping
from pathlib import Path

import jinja2

from grader import i18n
from grader.errors import GraderError
from grader.i18n import _


def render(template: str, /, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        extensions=["jinja2.ext.i18n"],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(gettext=i18n._)
    # A JSON string, or a list of them, is also a YAML one and a Python one.
    environment.filters.update(quoted=lambda value: json.dumps(value, ensure_ascii=False))
    return environment.get_template(template).render(values)


def write_new(files: Mapping[Path, str]) -> None:
    if taken := next((path for path in files if path.exists()), None):
        raise GraderError(_("{file} exists already. Edit it, or move it away first.", file=taken))
    for path, text in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise GraderError(_("Cannot write {file}: {cause}.", file=path, cause=error.strerror)) from error

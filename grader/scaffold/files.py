"""Filling in a template, and writing the result where nothing is lost."""

import textwrap
from collections.abc import Mapping
from pathlib import Path

import jinja2
import yaml

from grader import i18n
from grader.errors import GraderError
from grader.i18n import _
from grader.reports.files import write_text


def render(template: str, /, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        extensions=["jinja2.ext.i18n"],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(gettext=i18n._)
    environment.filters.update(yaml=_yaml, python=repr, prose=_prose)
    return environment.get_template(template).render(values)


def _yaml(value: object) -> str:
    """On one line, in quotes only where they are needed."""
    return yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6)[
        1:-2
    ]


def _prose(text: str) -> str:
    return textwrap.fill(text, 110, initial_indent="# ", subsequent_indent="# ")


def write_new(files: Mapping[Path, str]) -> None:
    if taken := next((path for path in files if path.exists()), None):
        raise GraderError(_("{file} exists already. Edit it, or move it away first.", file=taken))
    for path, text in files.items():
        write_text(path, text)

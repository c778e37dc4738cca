"""The Jinja environment that every page is made in."""

import re
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from grader import i18n
from grader.base import digest
from grader.reports import wording
from grader.reports.escaping import file_stem, printable

HERE = Path(__file__).parent


def _finalize(value: object) -> object:
    return value if isinstance(value, Markup | int | float) else printable(value)


def _prose(text: object) -> Markup:
    """A message, with what it quotes in backticks set as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(printable(text)))))


@cache
def environment(*folders: Path) -> jinja2.Environment:
    """Finds templates in `folders`, then ours. In them `_` and `ngettext` work as in Python."""
    env = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, HERE / "templates"]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.globals.update(gettext=i18n._, ngettext=i18n.ngettext, language=i18n.language, wording=wording)
    env.filters.update(file_stem=file_stem, number=wording.number, score=wording.score, prose=_prose)
    return env


def render(template: str, /, **values: object) -> Markup:
    return Markup(environment().get_template(template).render(values))


@cache
def _design(language: str) -> str:
    sources = [*HERE.rglob("*.py"), *HERE.glob("templates/*"), *i18n.CATALOGUES.glob(f"{language}/*/*.mo")]
    return digest(language, *(path.read_bytes() for path in sorted(sources)))


def design() -> str:
    """Changes when the same results would give other pages: another language, or another version."""
    return _design(i18n.language())

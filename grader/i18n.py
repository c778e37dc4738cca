"""The current language and its gettext catalogue. Light enough for `grader --help` to import."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
CATALOGUES = Path(__file__).with_name("locale")

_chosen: str | None = None
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)


def set_language(code: str | None) -> None:
    """Choose the language of everything printed or written from now on; `None` follows the locale."""
    global _chosen
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for a while, in this thread alone."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def language() -> str:
    return _spoken.get() or _chosen or _locale_language()


@cache
def _locale_language() -> str:
    names = ("GRADER_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    # Windows sets none of the variables, and calls the locale "Russian_Russia".
    code = next(filter(None, map(os.environ.get, names)), None) or locale.getlocale()[0] or ""
    return code[:2].lower() if code[:2].lower() in LANGUAGES else "en"


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("grader", CATALOGUES, [code], fallback=True)


def _(text: str, /, **values: object) -> str:
    """Translate `text` now, and fill in its `{placeholders}`."""
    translated = catalogue(language()).gettext(text)
    return translated.format(**values) if values else translated


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `_`, in the plural form that `n` takes; `{n}` is filled in too."""
    return catalogue(language()).ngettext(one, many, n).format(n=n, **values)

"""Students' text stays text: in terminals, CI logs, XML, Markdown, spreadsheets and file names."""

import re
import unicodedata

from grader.base import digest

_ESCAPE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Controls, the marks that reorder a line, and what neither UTF-8 nor XML can hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# GitHub's runner obeys `::name::` at the start of a line, where wrapping can put it, and `##[name]` anywhere.
# R's `package::name` is left readable.
_WORKFLOW = "notice|warning|error|debug|group|endgroup|echo|stop-|set-|save-|add-|remove-|internal-"
_COMMAND = re.compile(rf"(?<!\w):(?=:)|:(?=:(?:\W|{_WORKFLOW}))|##(?=(?:vso)?\[)", re.IGNORECASE)
_SAFE_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))(?!.*--)[a-z0-9][a-z0-9._-]{0,63}")


def printable(text: object) -> str:
    """Without terminal escapes and control characters; tabs and line feeds stay."""
    return _UNPRINTABLE.sub("", _ESCAPE.sub("", str(text)))


def for_log(text: object) -> str:
    """For a terminal or a CI log."""
    return _COMMAND.sub(r"\g<0> ", printable(text))


def for_markdown(text: object) -> str:
    """For one cell of a Markdown table."""
    return re.sub(r"[!#$&*:<>@\[\\\]_`|~]|(?<=www)\.", r"\\\g<0>", printable(text)).replace("\n", "<br>")


def for_cell(text: object) -> str:
    """For a cell of a CSV file, where a spreadsheet would take `=…` for a formula."""
    plain = printable(text)
    return f"'{plain}" if plain.lstrip().startswith(tuple("=+-@＝＋－＠")) else plain


def file_stem(key: str) -> str:
    """A name for a student's file that every file system takes, and that no other key gets in any case."""
    if _SAFE_NAME.fullmatch(key):
        return key
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", key))
    return f"{'-'.join(words)[:40].rstrip('-') or 'student'}--{digest(key)[:10]}"

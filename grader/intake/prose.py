"""A script's strings and comments, and the prose among them. The script need not be valid code."""

import re
from collections.abc import Iterator

from grader.job import Language

# An unclosed string runs to the end of its line or file, so that no text is scanned twice.
_PYTHON_STRING = "|".join(
    [rf"{q}{q}{q}(?:[^\\{q}]++|\\.|{q}(?!{q}{q}))*+(?:{q}{q}{q})?" for q in "\"'"]
    + [rf"{q}(?:[^\\{q}\n]++|\\.)*+{q}?" for q in "\"'"]
)
_R_STRING = "|".join(rf"{q}(?:[^\\{q}]++|\\.)*+{q}?" for q in "\"'")

_LEXICONS: tuple[tuple[Language, str, str], ...] = (
    ("python", _PYTHON_STRING, r"[^\W\d]\w*"),
    ("r", _R_STRING, r"[^\W\d][\w.]*"),
)

TOKENS: dict[Language, re.Pattern[str]] = {
    language: re.compile(
        rf"(?P<comment>#[^\n]*)|(?P<string>(?:\b[rRbBuUfF]{{1,2}})?(?:{string}))"
        rf"|(?P<name>{name})"
        r"|(?P<number>\d[\d_]*\.?\d*(?:[eE][-+]?\d+)?|\.\d+)|(?P<sign>\n|<-|\S)",
        re.S,
    )
    for language, string, name in _LEXICONS
}

_STATEMENT = re.compile(
    r"import [\w.]+(?: as \w+|,.*)?$|from [\w.]+ import |(?:def|class) \w+[(:]|return(?: \S+|\(.*)?$"
    r"|(?:for|while|if|elif|else|with|try|except)\b.*[:{]$|[A-Za-z_][\w.$:]*\(.*[(),{;+]$|[A-Za-z_][\w.$]*\($"
    r"|[!%]+\w|[)\]}]|-\*-|!/|In\[[\d ]*\]:"
)
_ASSIGNMENT = re.compile(r"[A-Za-z_][\w.$]*(?:\[[^=]*\]|(?:, ?[\w.]+)+)? *(?:[-+*/]?=|<-)(.*)")
_THREE_WORDS = re.compile(r"\b[^\W\d]{2,} [^\W\d]+ [^\W\d]{2,}")


def unquoted(literal: str) -> str:
    return literal.lstrip("rRbBuUfF").strip("\"'")


def strings(code: str, language: Language) -> set[str]:
    return {unquoted(token[0]) for token in TOKENS[language].finditer(code) if token.lastgroup == "string"}


def script_prose(code: str, language: Language) -> str:
    """Comments and free-standing strings, without the code that was put out of use in them."""
    lines = (line.strip() for passage in _passages(code, language) for line in passage.split("\n"))
    return "\n".join(line for line in lines if line and not _is_code(line))


def _passages(code: str, language: Language) -> Iterator[str]:
    depth, before, waiting = 0, "\n", ""
    for token in TOKENS[language].finditer(code + "\n"):
        kind, text = token.lastgroup, token[0]
        if waiting and (kind == "comment" or text == "\n"):
            yield waiting
        waiting = unquoted(text) if kind == "string" and before == "\n" and not depth else ""
        if kind == "comment":
            yield text.lstrip("#'")
        elif kind == "sign":
            opening, closing = ("([{", ")]}") if language == "python" else ("([", ")]")
            depth = max(0, depth + (text in opening) - (text in closing))
        before = "" if before == "\\" else text


def _is_code(line: str) -> bool:
    line = line[:500].split("  #")[0].rstrip()
    if _STATEMENT.match(line):
        return True
    assignment = _ASSIGNMENT.match(line)
    return bool(assignment and ("(" in assignment[1] or not _THREE_WORDS.search(assignment[1])))

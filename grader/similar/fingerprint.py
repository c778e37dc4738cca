"""A program as hashes of short runs of its tokens.

Own names, strings and comments are blanked, and no run crosses a statement's end, so that renaming,
rewording and reordering change nothing. Numbers and the libraries' names stay: honest work differs in them.
"""

import keyword
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from grader.intake.prose import TOKENS
from grader.job import Language
from grader.submission import Program

RUN = 7
_MAX_TOKENS = 50_000
_KEYWORDS = {
    "python": frozenset(keyword.kwlist),
    "r": frozenset(
        {"if", "else", "for", "in", "while", "repeat", "function", "break", "next", "TRUE", "FALSE"}
    ),
}
_NO_CHOICE = ("import", "from", "library", "require", "install.packages", "VARIANT", "LAB", "%", "!")


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    text: str
    line: int
    depth: int


def text_of(program: Program) -> str:
    return "\n\n".join(cell.strip("\n") for cell in program.code)


def of_program(program: Program) -> set[int]:
    return fingerprint(text_of(program), program.language)


def fingerprint(code: str, language: Language) -> set[int]:
    return {value for value, _first, _last in runs(code, language)}


def runs(code: str, language: Language) -> Iterator[tuple[int, int, int]]:
    """Each run's hash, and its first and last line, counted from 0."""
    statements = [
        tokens
        for tokens in _statements(code, language)
        if tokens[0].text not in _NO_CHOICE and any(token.kind != "string" for token in tokens)
    ]
    own = {name for tokens in statements for name in _defined(tokens)}
    for tokens in statements:
        tokens = _ungrouped(tokens, _KEYWORDS[language]) or tokens
        words = ["^", *_blanked(tokens, own, _KEYWORDS[language]), "$"]
        lines = [tokens[0].line, *(token.line for token in tokens), tokens[-1].line]
        for start in range(max(1, len(words) - RUN + 1)):
            run = words[start : start + RUN]
            yield zlib.crc32(" ".join(run).encode()), lines[start], lines[start + len(run) - 1]


def _statements(code: str, language: Language) -> Iterator[list[Token]]:
    opening, closing = ("([{", ")]}") if language == "python" else ("([", ")]")
    ends = ("\n", ";") if language == "python" else ("\n", ";", "{", "}")
    tokens: list[Token] = []
    line = depth = 0
    for found in islice(TOKENS[language].finditer(code + "\n"), _MAX_TOKENS):
        kind, text = found.lastgroup or "", found[0]
        if kind == "sign" and text in closing:
            depth = max(0, depth - 1)
            if tokens and tokens[-1].text == ",":
                tokens.pop()  # A formatter's trailing comma.
        if text in ends and not depth and tokens:
            yield tokens
            tokens = []
        elif kind != "comment" and text not in (*ends, "\\"):
            tokens.append(Token(kind, _spelled(kind, text), line, depth))
        depth += kind == "sign" and text in opening
        line += text.count("\n")
    if tokens:
        yield tokens


def _spelled(kind: str, text: str) -> str:
    """In one way, where there are several: `1e-2` is `0.01`."""
    if kind == "number":
        with suppress(ValueError):
            return repr(float(text))
    return "=" if text == "<-" else text


def _ungrouped(tokens: list[Token], keywords: frozenset[str]) -> list[Token]:
    """Without the parentheses that are no call's, which a formatter adds and removes."""
    kept: list[Token] = []
    grouping: dict[int, bool] = {}
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.text == "(":
            named = before and before.kind == "name" and before.text not in keywords - {"function"}
            grouping[token.depth] = not (named or (before and before.text in (")", "]")))
        if token.text not in ("(", ")") or not grouping.get(token.depth):
            kept.append(token)
    return kept


def _defined(tokens: list[Token]) -> Iterator[str]:
    """Functions and classes, their parameters, and what is assigned to."""
    texts = [token.text for token in tokens]
    header = texts[0] in ("def", "class") or "function" in texts
    equals = next((index for index, token in enumerate(tokens) if token.text == "=" and not token.depth), 0)
    for index, token in enumerate(tokens[:-1]):
        before, after = texts[index - 1] if index else "", texts[index + 1]
        target = after == "=" or (after == "," and index < equals)
        assigned = target and not token.depth and (before != "." or texts[0] == "self")
        parameter = header and texts[0] != "class" and token.depth == 1 and before in ("(", ",")
        if token.kind == "name" and (assigned or parameter or before in ("def", "class", "for", "as")):
            yield token.text


def _blanked(tokens: list[Token], own: set[str], keywords: frozenset[str]) -> Iterator[str]:
    texts = ["", "", *(token.text for token in tokens), "", ""]
    own_call: dict[int, bool] = {}
    for index, token in enumerate(tokens):
        owner, before, text, after, later = texts[index : index + 5]
        if text == "(":
            own_call[token.depth + 1] = before == "function" or (before in own and owner != ".")
        if token.kind != "name" or text in keywords:
            yield '"' if token.kind == "string" else text
        elif before == ".":
            # `loss.backward` keeps its name even if the program has a `backward` of its own.
            yield "_" if owner == "self" else text
        elif after == "=" and later != "=" and token.depth:
            yield "_" if own_call.get(token.depth) else text
        else:
            yield text if after == "(" and text not in own else "_"

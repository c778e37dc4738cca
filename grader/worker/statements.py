"""A script's top-level statements, which are its cells. A syntax error costs only the one that holds it."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass

STARTS = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
"""A line that can begin a top-level statement."""
REACH = 200
"""How many such lines a bracket or a string may span in a script that does not parse as a whole."""
UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")


@dataclass(frozen=True)
class Statement:
    line: int
    source: str
    """As written, with the comments above it."""
    tree: ast.Module | Exception


def split(text: str, path: str, to_python: Callable[[str], str]) -> Iterator[Statement]:
    """`to_python` rewrites IPython's syntax and a student's habits, keeping the lines where they are."""
    lines = [f"{line}\n" for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))]
    shown = 0
    for start, end in _spans(lines, to_python):
        tree = _parse(to_python("".join(lines[start:end])), path, start)
        yield Statement(start + 1, "".join(lines[shown:end]).strip("\n"), tree)
        shown = end


def _parse(text: str, path: str = "", offset: int = 0) -> ast.Module | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("\n" * offset + text, path)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error


def _spans(lines: list[str], to_python: Callable[[str], str]) -> Iterator[tuple[int, int]]:
    whole = _parse("".join(lines))
    if isinstance(whole, Exception):
        yield from _spans_by_trial(lines, to_python)
        return
    spans: list[tuple[int, int]] = []
    for node in whole.body:
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        if spans and start < spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, node.end_lineno or node.lineno))
    yield from spans


def _spans_by_trial(lines: list[str], to_python: Callable[[str], str]) -> Iterator[tuple[int, int]]:
    starts, decorated = [], False
    for number, line in enumerate(lines):
        if STARTS.match(line) or (not starts and line.strip()[:1] not in ("", "#")):
            if not decorated:
                starts.append(number)
            decorated = line.startswith("@")
    starts.append(len(lines))
    first = 0
    while first < len(starts) - 1:
        last = first + 1
        for candidate in range(last, min(first + REACH, len(starts))):
            text = "".join(lines[starts[first] : starts[candidate]])
            tree = _parse(to_python(text))
            if not isinstance(tree, Exception):
                last = candidate
                break
            if not UNFINISHED.search(str(tree)) and not text.endswith("\\\n"):
                break
        end = starts[last]
        yield starts[first], end
        first = last

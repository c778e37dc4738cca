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
GUARD = "if __name__ == '__main__':\n"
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
    for start, end, guarded in _spans(lines, to_python):
        code = GUARD * guarded + "".join(lines[start:end])
        tree = _parse(to_python(code), path, start - guarded)
        yield Statement(start + 1, "".join(lines[shown:end]).strip("\n"), tree)
        shown = end


def _parse(text: str, path: str = "", offset: int = 0) -> ast.Module | Exception:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.increment_lineno(ast.parse(text, path), offset)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        # Once more in its place, since the message may name lines too.
        return _parse("\n" * offset + text, path) if offset else error


def _spans(lines: list[str], to_python: Callable[[str], str]) -> Iterator[tuple[int, int, bool]]:
    whole = _parse("".join(lines))
    if isinstance(whole, Exception):
        yield from ((start, end, False) for start, end in _spans_by_trial(lines, to_python))
        return
    spans: list[tuple[int, int, bool]] = []
    for top in whole.body:
        inner = _main_block(top)
        for node in inner or [top]:
            start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
            if spans and start < spans[-1][1]:
                start = spans.pop()[0]
            spans.append((start, node.end_lineno or node.lineno, bool(inner)))
    yield from spans


def _main_block(node: ast.stmt) -> list[ast.stmt]:
    """Under `if __name__ == "__main__":` stands a whole program, whose names are reused like any other's."""
    if not isinstance(node, ast.If) or node.orelse or node.body[0].lineno == node.test.end_lineno:
        return []
    return node.body if ast.unparse(node.test) == "__name__ == '__main__'" else []


def _spans_by_trial(lines: list[str], to_python: Callable[[str], str]) -> Iterator[tuple[int, int]]:
    starts: list[int] = []
    decorated = False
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

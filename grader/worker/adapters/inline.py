"""Forward passes that stand bare in a program, as a run of assignments in its training loop or after it.

Each run is made a function of its table of rows, which `handmade` can then read.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from types import FunctionType
from typing import Any

import numpy as np

LONGEST = 12
MOST_RUNS = 6
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)

Assignment = ast.Assign | ast.AugAssign


def _bodies(body: list[ast.stmt]) -> Iterator[list[Assignment]]:
    """The assignments of each block outside functions."""
    yield [line for line in body if isinstance(line, Assignment) and _target(line)]
    for line in reversed(body):
        if isinstance(line, ast.For | ast.While | ast.If | ast.With):
            yield from _bodies(line.body)


def _target(line: Assignment) -> str:
    target = line.targets[0] if isinstance(line, ast.Assign) else line.target
    return target.id if isinstance(target, ast.Name) else ""


def _products(*lines: Assignment) -> int:
    nodes = (node for line in lines for node in ast.walk(line))
    return sum(isinstance(n, ast.MatMult) or getattr(n, "attr", "") in ("dot", "matmul") for n in nodes)


def _arrays(line: Assignment, namespace: Mapping[str, Any]) -> dict[str, tuple[int, ...]]:
    names = (node.id for node in ast.walk(line.value) if isinstance(node, ast.Name))
    return {name: namespace[name].shape for name in names if type(namespace.get(name)) is np.ndarray}


def _before_loss(run: list[Assignment], rows: int, namespace: Mapping[str, Any]) -> list[Assignment]:
    """The pass ends where another array with a number for each row comes in: the targets."""
    made = {_target(line) for line in run}

    def forward(line: Assignment) -> bool:
        others = (shape for name, shape in _arrays(line, namespace).items() if name not in made)
        return _products(line) > 0 or not any(rows in shape for shape in others)

    return list(takewhile(forward, run))


def _function(run: list[Assignment], table: str, namespace: Mapping[str, Any]) -> FunctionType:
    output = _target(run[-1])
    lines = [f"def {output}({table}):", *map(ast.unparse, run), f"return {output}"]
    code = next(part for part in compile("\n ".join(lines), "", "exec").co_consts if hasattr(part, "co_code"))
    return FunctionType(code, dict(namespace))


def forward_passes(cells: Sequence[str], namespace: Mapping[str, Any]) -> Iterator[list[FunctionType]]:
    """For each block that multiplies by weights twice: the functions that it may be, the longest first."""
    program: list[ast.stmt] = []
    for cell in cells:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            program += ast.parse(_MAGIC.sub(r"\1pass", cell)).body
    for body in _bodies(program):
        for start in [n for n, line in enumerate(body) if _products(line)][:MOST_RUNS]:
            tables = {
                name: shape for name, shape in _arrays(body[start], namespace).items() if len(shape) == 2
            }
            for table, shape in tables.items():
                run = _before_loss(body[start : start + LONGEST], max(shape), namespace)
                heads = [run[:end] for end in range(len(run), 0, -1)]
                yield [_function(head, table, namespace) for head in heads if _products(*head) > 1]

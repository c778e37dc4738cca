"""Kohonen maps and Boltzmann machines that a student wrote by hand, known by the shapes of their arrays."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice, permutations
from typing import Any

from grader.worker.adapters.models import children

DEPTH = 5
MOST_VISITS = 2000
MOST_VECTORS = 8
MOST_UNITS = 4096
FEWEST_PIXELS = 64
MOST_PICTURES = 200


def shape_of(value: object) -> tuple[int, ...]:
    """Of an array, a tensor or a list of them; `()` for anything else."""
    if isinstance(value, list) and value and hasattr(value[0], "shape"):
        return (len(value), *shape_of(value[0]))
    shape = getattr(value, "shape", ())
    return tuple(shape) if isinstance(shape, tuple) else ()


def _families(named: Mapping[str, object]) -> Iterator[list[Any]]:
    """What each list, dict and object of the student's holds, the outermost first."""
    level: list[Any] = list(named.values())
    seen: set[int] = set()
    for _depth in range(DEPTH):
        fresh = {id(value): value for value in level[:MOST_VISITS] if id(value) not in seen}
        seen |= set(fresh)
        level = []
        for value in fresh.values():
            listed = type(value).__name__ == "ModuleList"
            members = list(value) if listed else [member for _, member in children("", value)]
            level += members
            yield members


def codes(named: Mapping[str, object]) -> Iterator[object]:
    """Arrays of `(rows, columns, inputs)`."""
    for members in (list(named.values()), *_families(named)):
        for member in members:
            shape = shape_of(member)
            if len(shape) == 3 and shape[2] > 1 and 4 <= shape[0] * shape[1] <= MOST_UNITS:
                yield member


def machines(named: Mapping[str, object]) -> Iterator[tuple[Any, Any, Any]]:
    """A matrix kept with a vector for each of its sides. Momentum has the same shapes, and comes later."""
    seen = set()
    for members in _families(named):
        sides = [(member, [side for side in shape_of(member) if side > 1]) for member in members]
        vectors = list(islice(((m, shape[0]) for m, shape in sides if len(shape) == 1), MOST_VECTORS))
        fitting = (
            (member, first, second)
            for member, shape in sides
            for (first, height), (second, width) in permutations(vectors, 2)
            if shape == [height, width]
        )
        if (machine := next(fitting, None)) and id(machine[0]) not in seen:
            seen.add(id(machine[0]))
            yield machine


def is_pictures(value: Any) -> bool:
    """A few square grey pictures, as they are or one to a row."""
    count, *sides = shape_of(value) or (0,)
    pixels = math.prod(sides)
    square = pixels >= FEWEST_PIXELS and math.isqrt(pixels) ** 2 == pixels
    return square and 2 <= count <= MOST_PICTURES and not hasattr(value, "iloc") and bool(value[0].min() >= 0)

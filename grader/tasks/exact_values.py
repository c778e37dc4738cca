"""The arguments of an exact-answer task, and the comparison of two answers."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from pydantic import Field, JsonValue, NonNegativeInt
from simpleeval import EvalWithCompoundTypes, InvalidExpression

from grader.base import Frozen
from grader.evidence import Fields, Items, Numbers, Other, Value, Words
from grader.message import Message, msg
from grader.tasks.scaling import Rows

DECIMALS = 4
MOST_NUMBERS = 100_000
"""In a random argument, or in an answer."""
NOTHING = ("NoneType", "NULL")


class Random(Frozen):
    """An array of uniform random numbers; with the shape `[]`, one number."""

    random: tuple[NonNegativeInt, ...] = Field(description="The shape.")
    low: float = -1
    high: float = 1
    whole: bool = Field(False, description="Whole numbers, `high` included.")

    def draw(self, generator: np.random.Generator) -> JsonValue:
        if math.prod(self.random) > MOST_NUMBERS:
            raise ValueError(f"a random argument holds at most {MOST_NUMBERS} numbers")
        if self.whole:
            drawn: Any = generator.integers(int(self.low), int(self.high), self.random, endpoint=True)
        else:
            drawn = generator.uniform(self.low, self.high, self.random).round(DECIMALS)
        return {"array": drawn.tolist()} if self.random else drawn.tolist()


def drawn(argument: JsonValue, generator: np.random.Generator) -> JsonValue:
    """The argument with each `{random: shape}` in it replaced by numbers."""
    if isinstance(argument, list):
        return [drawn(item, generator) for item in argument]
    if isinstance(argument, dict):
        if "random" in argument:
            return Random.model_validate(argument).draw(generator)
        return {key: drawn(item, generator) for key, item in argument.items()}
    return argument


def nested(value: Value) -> Any:
    """A value as lists, dicts, numbers and strings. Anything else stands as its type's name."""
    match value:
        case Numbers():
            return value.array.tolist() if value.array.size else []
        case Words():
            return "".join(value.words) if value.single else list(value.words)
        case Items():
            return [nested(item) for item in value.items]
        case Fields():
            return {key: nested(item) for key, item in value.fields.items()}
        case Other() if value.type in NOTHING:
            return None
    return f"<{value.type if isinstance(value, Other) else value.kind}>"


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, Items | Fields):
        for member in value.items if isinstance(value, Items) else value.fields.values():
            yield from leaves(member)
    else:
        yield value


def numbers_in(answer: Any) -> Iterator[float]:
    if isinstance(answer, list | dict):
        for item in answer.values() if isinstance(answer, dict) else answer:
            yield from numbers_in(item)
    elif isinstance(answer, int | float):
        yield answer


def _on_arrays(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda rows, *rest, **named: function(np.array(rows, float), *rest, **named).tolist()


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "len": len,
    "sorted": sorted,
    "distinct": lambda answer: sorted(set(numbers_in(answer))),
    **{
        f.__name__: _on_arrays(f) for f in (np.sum, np.min, np.max, np.triu, np.tril, np.diag, np.linalg.norm)
    },
    "abs": _on_arrays(np.abs),
}


def aspect(answer: Any, formula: str) -> Any:
    """A teacher's formula over `answer` and a dict's keys. Raises `ValueError` if it has no value."""
    names = {**(answer if isinstance(answer, dict) else {}), "answer": answer}
    try:
        return EvalWithCompoundTypes(names=names, functions=dict(FUNCTIONS)).eval(formula)
    except (InvalidExpression, SyntaxError, TypeError, LookupError, ArithmeticError) as error:
        raise ValueError(str(error)) from error


def _regular(answer: Any) -> Rows | None:
    with suppress(ValueError):
        array = np.array(answer)
        if array.dtype.kind in "biuf":
            return array.astype(int) if array.dtype == bool else array
    return None


def difference(given: Any, wanted: Any, tolerance: float) -> Message | None:
    """How `given` differs, in words that do not give `wanted` away. Axes of length 1 do not count."""
    ours, theirs = _regular(wanted), _regular(given)
    if ours is not None and theirs is not None:
        if theirs.squeeze().shape != ours.squeeze().shape:
            return msg("The shape is {found}, not {needed}.", found=str(theirs.shape), needed=str(ours.shape))
        # A whole number gets no relative room, or a million and one would pass for a million.
        room = tolerance * (1 + np.abs(ours) * (ours.dtype.kind == "f"))
        close = np.abs(theirs.reshape(ours.shape) - ours) <= room
        wrong = close.size - int(close.sum())
        return (
            msg("Numbers that differ: {wrong} of {total}.", wrong=wrong, total=close.size) if wrong else None
        )
    if isinstance(wanted, dict) and isinstance(given, dict):
        for key in wanted:
            found = difference(given[key], wanted[key], tolerance) if key in given else msg("It is missing.")
            if found:
                return msg("Under `{key}`: {problem}", key=key, problem=found)
        return None
    if isinstance(wanted, list) and isinstance(given, list) and len(given) == len(wanted):
        for index, pair in enumerate(zip(given, wanted, strict=True), 1):
            if found := difference(pair[0], pair[1], tolerance):
                return msg("In item {n}: {problem}", n=index, problem=found)
        return None
    return None if given == wanted else msg("The value is not the one expected.")


def finite(answer: Any) -> bool:
    return all(map(math.isfinite, numbers_in(answer)))

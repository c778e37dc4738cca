"""Whatever a student marks, as an inert `Value` of bounded size."""

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from grader.base import MAX_AXES
from grader.evidence import Fields, Items, Numbers, Other, Value, Words
from grader.worker.adapters.base import Tensor, as_array, checksum
from grader.worker.adapters.guard import STUDENT_ERRORS, explain

MAX_NUMBERS = 12_000_000
MAX_ITEMS = 200_000
MAX_CHARACTERS = 8_000_000
MAX_DEPTH = 8
_EXACT = 200_000
"""Larger arrays travel in single precision."""
_GLANCE = 64

Special = Callable[[str, Any], Value | None]
"""Encodes a model or a function, given where it stands; `None` for anything else."""


class _TooLargeError(Exception):
    pass


def _is_array(value: object) -> bool:
    return not isinstance(value, type) and (
        hasattr(value, "__array__") or hasattr(value, "__array_interface__")
    )


def _compact(array: Tensor) -> Tensor:
    if array.size <= _EXACT or array.dtype.kind == "b":
        return np.array(array)
    small = array.astype(np.uint8)
    return small if np.array_equal(small, array) else array.astype(np.float32)


def _text(value: object) -> str:
    """A lone surrogate cannot be written as JSON."""
    return str(value).encode(errors="replace").decode()


class Encoder:
    def __init__(self, special: Special = lambda _name, _value: None) -> None:
        self._special = special
        self._left = {"numbers": MAX_NUMBERS, "items": MAX_ITEMS, "characters": MAX_CHARACTERS}

    def _spend(self, what: str, count: int) -> None:
        if count > self._left[what]:
            raise _TooLargeError(f"too many {what}")
        self._left[what] -= count

    def encode(self, value: Any, name: str = "", depth: int = 0) -> Value:
        try:
            with np.errstate(all="ignore"):
                return self._encode(value, name, depth)
        except _TooLargeError as error:
            if depth > 1:
                raise  # The whole claim or part is given up, so a list that holds itself is not walked again.
            return Other(type=type(value).__name__, error=str(error))
        except STUDENT_ERRORS as error:
            return Other(type=type(value).__name__, error=explain(error))

    def _encode(self, value: Any, name: str, depth: int) -> Value:
        if isinstance(value, str):
            return self._words([value], single=True)
        if isinstance(value, Real | Decimal | np.bool_):
            small = isinstance(value, int | np.integer | np.bool_) and abs(int(value)) < 2**63
            return Numbers(array=np.array(value if small else float(value)))
        if (special := self._special(name, value)) is not None:
            return special
        if depth >= MAX_DEPTH:
            raise _TooLargeError("nested too deeply")
        if _is_array(value):
            return self._array(as_array(value), name, depth)
        value = getattr(value, "word_index", value)
        if isinstance(value, Mapping):
            self._spend("items", len(value))
            self._spend("characters", sum(len(str(key)) for key in value))
            return Fields(
                fields={_text(k): self.encode(v, f"{name}[{k!r}]", depth + 1) for k, v in value.items()}
            )
        if isinstance(value, Sequence | Set | type({}.values())) and not isinstance(value, bytes):
            return self._sequence(value, name, depth)
        return Other(type=type(value).__name__)

    def _words(self, words: list[str], single: bool = False) -> Words:
        self._spend("characters", sum(map(len, words)) + len(words))
        return Words(words=tuple(map(_text, words)), single=single)

    def _array(self, array: Tensor, name: str, depth: int) -> Value:
        if array.dtype.kind in "biuf" and array.ndim <= MAX_AXES:
            self._spend("numbers", array.size)
            return Numbers(array=_compact(array))
        if array.size > MAX_NUMBERS:
            raise _TooLargeError("too many numbers")
        column = array.ndim == 2 and array.shape[1] == 1 and len(array) and isinstance(array[0, 0], str)
        return self.encode((array.ravel() if column else array).tolist(), name, depth + 1)

    def _sequence(self, value: Any, name: str, depth: int) -> Value:
        if len(value) > MAX_NUMBERS:
            raise _TooLargeError("too many items")
        kinds = set(map(type, value))
        if kinds and all(issubclass(kind, str) for kind in kinds):
            return self._words(list(value))
        if all(issubclass(kind, int | float | np.number) for kind in kinds):
            with suppress(OverflowError):
                array = np.array(list(value))
                return self._array(array if array.dtype.kind in "biuf" else array.astype(float), name, depth)
        self._spend("items", len(value))
        items = [self.encode(item, f"{name}[{n}]", depth + 1) for n, item in enumerate(value)]
        arrays = [item.array for item in items if isinstance(item, Numbers)]
        if (
            len(arrays) == len(items)
            and len({array.shape for array in arrays}) == 1
            and arrays[0].ndim < MAX_AXES
        ):
            return Numbers(array=_compact(np.stack(arrays)))
        return Items(items=tuple(items))


def stamp(value: Any, depth: int = 4) -> Hashable:
    """Cheaply, something that changes when the value does. Of a long one, only some items are looked at."""
    try:
        return _stamp(value, depth)
    except STUDENT_ERRORS:
        return id(value)


def _stamp(value: Any, depth: int) -> Hashable:
    if value is None or isinstance(value, str | int | float | np.generic):
        return type(value).__name__, hash(value) if value == value else None, value == -1
    if _is_array(value):
        array = as_array(value.iloc[:: len(value) // _GLANCE + 1] if hasattr(value, "iloc") else value)
        return np.shape(value), checksum(array.astype(str) if array.dtype == object else array)
    if depth and isinstance(value, dict):
        return len(value), *(
            (str(key), stamp(item, depth - 1)) for key, item in islice(value.items(), 4 * depth**2)
        )
    if depth and isinstance(value, list | tuple):
        some = value[:: len(value) // (4 * depth) + 1]
        return len(value), *(stamp(item, depth - 1) for item in (value if len(value) <= 4 * depth else some))
    code = getattr(getattr(value, "__func__", value), "__code__", None)
    return id(getattr(value, "__self__", value)), code

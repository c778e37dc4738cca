"""Catches what a NumPy function multiplies by a network's first weights, which is what enters the network."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.worker.adapters.base import Catch, Tensor

_DEPTH, _WIDTH, _MOST = 4, 2000, 20_000
Setter = Callable[[object], None]


def _spy_class(note: Callable[[Any, bool], None]) -> type[Tensor]:
    def plain(arguments: tuple[Any, ...], product: bool) -> list[Any]:
        if product and len(arguments) > 1:
            first = isinstance(arguments[0], Spy)
            note(arguments[first], first)
        return [np.asarray(value) if isinstance(value, Spy) else value for value in arguments]

    class Spy(np.ndarray[Any, Any]):
        def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
            if "out" in options:
                options["out"] = tuple(plain(options["out"], product=False))
            product = ufunc is np.matmul or (ufunc is np.multiply and self.size in self.shape)
            return getattr(ufunc, method)(*plain(inputs, product), **options)

        def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
            if function in (np.dot, np.outer, np.inner):
                return function(*plain(args, product=True), **kwargs)
            return super().__array_function__(function, types, args, kwargs)

        def dot(self, other: Any, out: Any = None) -> Any:
            return np.dot(self, other)

    return Spy


def _slots(holder: Any) -> Iterator[tuple[Any, Setter | None]]:
    if isinstance(holder, dict):
        yield from ((v, partial(holder.__setitem__, k)) for k, v in list(islice(holder.items(), _WIDTH)))
    elif isinstance(holder, list | tuple):
        put = getattr(holder, "__setitem__", None)
        yield from ((v, put and partial(put, n)) for n, v in enumerate(holder[:50]))
    elif isinstance(holder, FunctionType):
        for cell in holder.__closure__ or ():
            with suppress(ValueError):
                yield cell.cell_contents, partial(setattr, cell, "cell_contents")
    elif not isinstance(holder, ModuleType | type) and isinstance(getattr(holder, "__dict__", None), dict):
        yield from _slots(vars(holder))


class _Planter:
    def __init__(self, weights: Tensor, spy: type[Tensor], undo: ExitStack) -> None:
        self.weights, self.spy, self.undo = weights, spy, undo
        self.seen: set[int] = set()

    def replacement(self, value: Any, depth: int) -> Any:
        """The value with spies for the weights; what can be changed in place is, until `undo`."""
        if type(value) is np.ndarray:
            same = value.size == self.weights.size and value.dtype.kind == "f"
            same = same and any(
                np.array_equal(value.ravel(), w.ravel()) for w in (self.weights, self.weights.T)
            )
            return value.view(self.spy) if same else value
        if not depth or len(self.seen) > _MOST or (id(value) in self.seen and type(value) is not tuple):
            return value
        self.seen.add(id(value))
        changed = []
        for item, put in _slots(value):
            changed.append(self.replacement(item, depth - 1))
            if put and changed[-1] is not item:
                put(changed[-1])
                self.undo.callback(put, item)
        if type(value) is tuple and any(new is not old for new, old in zip(changed, value, strict=False)):
            return (*changed, *value[len(changed) :])
        return value


@contextmanager
def spying(catch: Catch, model: object, weights: Tensor, function: Any) -> Iterator[None]:
    """`weights` is the first layer's matrix, `(inputs, units)`; `function` may use it either way round."""
    inputs = len(weights)

    def note(other: Any, weights_first: bool) -> None:
        rows = np.array(other).T if weights_first else np.array(other)
        if rows.dtype.kind in "biuf" and (inputs == 1 or rows.shape[-1:] == (inputs,)):
            catch.calls.append((model, rows.reshape(-1, inputs), np.empty(0)))

    def profile(_frame: FrameType, event: str, called: Any) -> None:
        # `rows.dot(weights)` asks the weights nothing, so any rows of the right width are noted.
        rows = called.__self__ if event == "c_call" and called.__name__ == "dot" else None
        if type(rows) is np.ndarray and rows.shape[-1:] == (inputs,):
            note(rows, weights_first=False)

    spy = _spy_class(note)
    with ExitStack() as undo:
        planter = _Planter(weights, spy, undo)
        for root in (getattr(function, "__globals__", None), getattr(function, "__self__", None), function):
            planter.replacement(root, _DEPTH)
        undo.callback(sys.setprofile, sys.getprofile())
        sys.setprofile(profile)
        yield

"""Records what NumPy code does to one row, by handing it something that only acts like an array.

Whatever would let the row's numbers out unrecorded raises instead. Only a final choice may, such as `argmax`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, partialmethod
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from grader.worker.adapters.base import Shape, Tensor, UnsupportedError, patched
from grader.worker.adapters.graph import Graph, Ref, constant, numbered

_UNARY = {
    op.lower(): op for op in ("Exp", "Tanh", "Log", "Sqrt", "Sign", "Floor", "Sin", "Cos", "Tan", "Erf")
}
_UNARY |= {"negative": "Neg", "absolute": "Abs", "expit": "Sigmoid", "arctan": "Atan", "rint": "Round"}
_BINARY = {"add": "Add", "subtract": "Sub", "multiply": "Mul", "divide": "Div", "power": "Pow"}
_BINARY |= {"maximum": "Max", "minimum": "Min", "equal": "Equal", "greater": "Greater", "less": "Less"}
_BINARY |= {"greater_equal": "GreaterOrEqual", "less_equal": "LessOrEqual"}
_REDUCES = {"sum": "Sum", "mean": "Mean", "max": "Max", "amax": "Max", "min": "Min", "amin": "Min"}
_MOVES = {"reshape", "ravel", "transpose", "squeeze", "expand_dims", "atleast_1d", "atleast_2d", "copy"}
_JOINS = {"concatenate", "hstack", "vstack", "column_stack", "stack"}


class Recorder:
    def __init__(self, row: Tensor, form: Shape) -> None:
        """The code gets `row` in the shape `form`."""
        self.graph = Graph(row.shape)
        self.made: list[Traced] = []
        self.decided = False
        """Whether the code has turned a value into a choice, which is not recorded."""
        self.row = Traced(self, self.graph.reshape(self.graph.input, form), row.reshape(form))

    @contextmanager
    def recording(self) -> Iterator[None]:
        """These two ask their argument nothing, and people call them on every input."""

        def keeping(convert: Any, value: Any, *args: Any, ndmin: int = 0, **kwargs: Any) -> Any:
            if isinstance(value, list | tuple) and any(isinstance(item, Traced) for item in value):
                value = np.stack(value)
            if isinstance(value, Traced):
                return value.reshape((1,) * (ndmin - value.ndim) + value.shape)
            return convert(value, *args, **kwargs, **({"ndmin": ndmin} if ndmin else {}))

        with (
            patched(np, "array", partial(keeping, np.array)),
            patched(np, "asarray", partial(keeping, np.asarray)),
        ):
            yield

    def output(self, result: Any) -> "Traced":
        """The latest value that was returned. Code may also keep its output, or return only its choice."""
        returned = {id(value) for value in _flat(result) if isinstance(value, Traced)}
        if not returned and result is not None and not self.decided:
            raise UnsupportedError("the output is not computed from the input by NumPy")
        return next(value for value in reversed(self.made) if not returned or id(value) in returned)


def _flat(value: Any, depth: int = 3) -> list[Any]:
    items = list(value.values()) if isinstance(value, dict) else value
    if depth and isinstance(items, list | tuple):
        return [part for item in items for part in _flat(item, depth - 1)]
    return [value]


def _operand(value: Any) -> Any:
    return value.ref if isinstance(value, Traced) else np.asarray(value, float)


def _numbers(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_numbers, value))
    return value.value if isinstance(value, Traced) else value


class Traced(NDArrayOperatorsMixin):
    def __init__(self, recorder: Recorder, ref: Ref, value: Any) -> None:
        self.recorder, self.ref, self.value = recorder, ref, np.asarray(value)
        self.shape, self.ndim, self.size, self.dtype = ref.shape, len(ref.shape), ref.size, self.value.dtype
        if self.value.shape != ref.shape:
            raise UnsupportedError("a shape")
        recorder.made.append(self)

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise UnsupportedError("the row leaves NumPy")

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> "Traced":
        # `z += b` gives a new value, which Python then binds to the name.
        if method != "__call__" or options.keys() - {"out"}:
            raise UnsupportedError(ufunc.__name__)
        graph, name, operands = self.recorder.graph, ufunc.__name__, list(map(_operand, inputs))
        if name in _UNARY:
            ref = graph.add(_UNARY[name], *operands)
        elif name == "square":
            ref = graph.add("Mul", *operands, *operands)
        elif name == "matmul":
            ref = graph.matmul(*operands)
        else:
            ref = graph.binary(_BINARY[name], *operands)
        return Traced(self.recorder, ref, ufunc(*_numbers(inputs)))

    def __array_function__(self, function: Any, _types: Any, args: Any, kwargs: Any) -> Any:
        name, graph = function.__name__, self.recorder.graph
        value = function(*_numbers(args), **kwargs)
        if name in ("argmax", "argmin"):
            self.recorder.decided = True
            return value
        if name in ("shape", "ndim", "size", "zeros_like", "ones_like"):
            return value
        if name == "dot":
            return args[0] @ args[1] if np.ndim(args[0]) and np.ndim(args[1]) else args[0] * args[1]
        if name in _MOVES:
            ref = graph.pick(self.ref, function(numbered(self.ref), *args[1:], **kwargs))
        elif name in _JOINS:
            ref = self._joined(args[0], lambda *parts: function(parts, *args[1:], **kwargs))
        elif name == "append":
            ref = self._joined(args[:2], lambda *parts: function(*parts, *args[2:], **kwargs))
        elif name == "insert":
            ref = self._joined(args[:3:2], lambda a, b: function(a, args[1], b, *args[3:], **kwargs))
        else:
            ref = self._computed(name, *args, **kwargs)
        return Traced(self.recorder, ref, value)

    def _computed(self, name: str, *args: Any, axis: Any = None, keepdims: bool = False) -> Any:
        graph = self.recorder.graph
        if name in _REDUCES:
            axis = args[1] if len(args) > 1 else axis
            axes = range(self.ndim) if axis is None else np.ravel(axis).tolist()
            return graph.reduce(f"Reduce{_REDUCES[name]}", self.ref, axes, keepdims)
        if name == "clip":
            return graph.clip(self.ref, *args[1:])
        if name == "where":
            return graph.add("Where", *map(_operand, args))
        if name in ("round", "around"):
            factor = constant(10.0 ** (*args, 0)[1])
            return graph.scale(graph.add("Round", graph.scale(self.ref, factor)), 1 / factor)
        raise UnsupportedError(name)

    def _joined(self, parts: Any, join: Callable[..., Tensor]) -> Any:
        """`join` is run on the places of the parts' numbers, to see where they go."""
        graph, operands = self.recorder.graph, list(map(_operand, parts))
        starts = np.cumsum([0, *(part.size for part in operands)])
        whole = graph.concat([graph.reshape(part, [part.size]) for part in operands], 0)
        return graph.pick(
            whole, join(*(numbered(part) + at for part, at in zip(operands, starts, strict=False)))
        )

    def __getitem__(self, key: Any) -> "Traced":
        return Traced(
            self.recorder, self.recorder.graph.pick(self.ref, numbered(self.ref)[key]), self.value[key]
        )

    def __len__(self) -> int:
        return len(self.value)

    def __bool__(self) -> bool:
        self.recorder.decided = True
        return bool(self.value)

    def _method(self, function: Any, *args: Any, **kwargs: Any) -> Any:
        return function(self, *args, **kwargs)

    def reshape(self, *shape: Any) -> Any:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape)

    def astype(self, dtype: Any) -> "Traced":
        ref = self.recorder.graph.cast(self.ref, self.dtype.kind, np.dtype(dtype).kind)
        return Traced(self.recorder, ref, self.value.astype(dtype))

    @property
    def T(self) -> Any:  # noqa: N802
        return self._method(np.transpose)

    flatten = partialmethod(_method, np.ravel)


for _name in ("dot", "ravel", "squeeze", "transpose", "copy", "clip", "round", "argmax", "argmin", *_REDUCES):
    setattr(Traced, _name, partialmethod(Traced._method, getattr(np, _name)))

"""Networks written by hand in NumPy: an object with a `forward`, or such a function of global weights."""

import copy
import inspect
import math
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from grader.evidence import Sample
from grader.network.format import Network
from grader.worker.adapters.base import Reading, Shape, Tensor, checksum, is_students, sample_rows
from grader.worker.adapters.guard import STUDENT_ERRORS, TooSlowError, limited, undisturbed
from grader.worker.adapters.numpy_trace import Recorder

ENTRIES = (
    *("forward", "feedforward", "feed_forward", "forward_pass", "forward_prop", "forward_propagation"),
    *("predict_proba", "predict", "query", "think", "__call__"),
)
SECONDS = 0.5
_DEPTH, _WIDTH, _MOST_WIDTHS = 7, 64, 6
_PREPARING = {"Reshape", "Transpose", "Gather", "Concat", "Add", "Sub", "Mul", "Div"}


class _Weights(np.ndarray[Any, Any]):
    def dot(self, other: Any, out: Any = None) -> Any:
        """An array's own `dot` asks its argument nothing."""
        return np.dot(self, other)


def _names(code: CodeType) -> set[str]:
    inner = (_names(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


class _StandIns:
    """Copies that share the student's arrays, read-only: what the code stores stays off the program."""

    def __init__(self) -> None:
        self.arrays: list[Tensor] = []
        self._made: dict[int, Any] = {}

    def of(self, value: Any, depth: int = _DEPTH) -> Any:
        kind: Any = type(value)
        if id(value) in self._made or not depth:
            return self._made.get(id(value), value)
        inner = partial(self.of, depth=depth - 1)
        if kind is np.ndarray and value.dtype.kind in "iuf":
            self.arrays.append(value)
            made = value.view(_Weights)
            made.flags.writeable = False
        elif kind in (list, tuple):
            made = kind(map(inner, value) if len(value) <= _WIDTH else value)
        elif kind is dict:
            made = {key: inner(item) if len(value) <= _WIDTH else item for key, item in value.items()}
        elif kind is MethodType:
            made = MethodType(inner(value.__func__), inner(value.__self__))
        elif kind is FunctionType and is_students(value):
            return self._function(value, inner)
        elif kind in (np.random.Generator, np.random.RandomState):
            made = copy.deepcopy(value)
        elif is_students(kind) and isinstance(getattr(value, "__dict__", None), dict):
            made = self._made[id(value)] = object.__new__(kind)
            vars(made).update({name: inner(item) for name, item in vars(value).items()})
        else:
            return value
        self._made[id(value)] = made
        return made

    def _function(self, function: FunctionType, inner: Callable[[Any], Any]) -> FunctionType:
        cells = tuple(CellType() for _ in function.__closure__ or ())
        made = self._made[id(function)] = FunctionType(
            function.__code__, dict(function.__globals__), closure=cells
        )
        made.__defaults__, made.__kwdefaults__ = inner(function.__defaults__), function.__kwdefaults__
        for name in sorted(_names(function.__code__) & function.__globals__.keys()):
            made.__globals__[name] = inner(function.__globals__[name])
        for ours, theirs in zip(cells, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                ours.cell_contents = inner(theirs.cell_contents)
        return made


class Handmade:
    """A function of rows that may be a network."""

    def __init__(self, function: Any) -> None:
        self._function = function
        # `forward(X, W1, b1)` takes the globals of those names.
        _, *others = inspect.signature(function).parameters.values()
        needed = [p.name for p in others if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
        self._others = [function.__globals__[name] for name in needed]
        stand_ins = _StandIns()
        stand_ins.of([function, *self._others])
        self._arrays = stand_ins.arrays

    def state(self) -> Hashable:
        return self._function.__code__, *map(checksum, self._arrays)

    def read(self, shapes: Sequence[Shape]) -> Reading | None:
        """`None` if it is no network, or does what cannot be recorded."""
        own = [size for array in self._arrays if array.ndim <= 2 for size in array.shape]
        widths = list(dict.fromkeys([*map(math.prod, shapes), *own]))[:_MOST_WIDTHS]
        with suppress(TooSlowError), undisturbed(), limited(SECONDS):
            for width in widths if self._arrays else ():
                for form in ((1, width), (width,), (width, 1)):
                    with suppress(Exception):
                        return self._record(width, form)
        return None

    def _record(self, width: int, form: Shape) -> Reading:
        rows, outputs = sample_rows((width,)), []
        for row in rows:
            function, *others = _StandIns().of([self._function, *self._others])
            recorder = Recorder(row, form)
            with recorder.recording():
                outputs.append(recorder.output(function(recorder.row, *others)))
        graph, last = recorder.graph, outputs[-1]
        network = graph.finish([graph.reshape(last.ref, (1, last.size))])
        # A bias in columns added to a row, or the like, spreads into a square without an error.
        if not _has_layers(network) or any(
            sum(size > 1 for size in made.shape) > 1 for made in recorder.made
        ):
            raise ValueError("no network")
        return Reading(
            network, Sample(entered=rows, left=np.array([out.value.ravel() for out in outputs], float))
        )


def _has_layers(network: Network) -> bool:
    """Two layers, or one on the scaled input: a polynomial's coefficients are no layer."""
    layers = [n for n, op in enumerate(network.ops) if op.op == "Gemm"]
    return len(layers) > 1 or (
        len(layers) == 1
        and all(
            op.op in _PREPARING and sum(name not in network.arrays for name in op.inputs) == 1
            for op in network.ops[: layers[0]]
        )
    )


def is_nonlinear(network: Network) -> bool:
    last = max(n for n, op in enumerate(network.ops) if op.op == "Gemm")
    return any(op.op not in {"Gemm", *_PREPARING} for op in network.ops[:last])


def entries(name: str, value: Any) -> list[Any]:
    """The functions through which `value` may be run as a network. One that draws a plot is not."""
    kind: type = type(value)
    found: list[Any]
    if kind is FunctionType:
        found = [value] if name in ENTRIES and is_students(value) else []
    elif is_students(kind) and not isinstance(value, type):
        methods = (getattr(kind, entry, None) for entry in ENTRIES)
        found = [MethodType(method, value) for method in methods if type(method) is FunctionType]
    else:
        found = []
    return [function for function in found if "plt" not in function.__code__.co_names]


def of(function: Any) -> Handmade | None:
    try:
        return Handmade(function) if type(function) in (FunctionType, MethodType) else None
    except STUDENT_ERRORS:
        return None

"""Builds a network from what an adapter sees, and writes hand-made layers as the layers that they are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from grader.network.format import MAX_OPS, MAX_WEIGHTS, Network, Op
from grader.worker.adapters.base import Shape, Tensor, UnsupportedError

_UNKNOWN = "?"
_UNITS_AXIS = {"Gemm": -1, "Conv": 1, "ConvTranspose": 1}


@dataclass(frozen=True, eq=False)
class Ref:
    """A value computed from the input, with the operation that made it."""

    name: str
    shape: Shape
    op: str = ""
    inputs: tuple["Ref | Tensor | None", ...] = ()
    attrs: dict[str, Any] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


Operand = Ref | Tensor


class Graph:
    def __init__(self, shape: Shape) -> None:
        self.input = Ref("x", (1, *shape))
        self.noisy = False
        """Whether the model has drawn random numbers, which the adapters make zeros."""
        self._ops: list[tuple[str, tuple[Operand | None, ...], tuple[str, ...], dict[str, Any]]] = []

    def add_many(
        self, op: str, inputs: Sequence[Operand | None], shapes: Sequence[Shape], **attrs: Any
    ) -> list[Ref]:
        if len(self._ops) > 20 * MAX_OPS:
            raise UnsupportedError(f"more than {MAX_OPS} operations")
        names = tuple(f"v{len(self._ops)}_{n}" for n in range(len(shapes)))
        self._ops.append((op, tuple(inputs), names, attrs))
        return [
            Ref(name, tuple(shape), op, tuple(inputs), attrs)
            for name, shape in zip(names, shapes, strict=True)
        ]

    def add(self, op: str, *inputs: Operand | None, shape: Sequence[int] | None = None, **attrs: Any) -> Ref:
        """Without a `shape`, the output has that of its inputs, broadcast."""
        if shape is None:
            shape = np.broadcast_shapes(*(value.shape for value in inputs if value is not None))
        return self.add_many(op, inputs, [tuple(shape)], **attrs)[0]

    def unknown(self, name: str, shape: Shape) -> Ref:
        """The result of an operation that we lack. It matters only if it reaches an output."""
        return self.add(_UNKNOWN, shape=shape, name=name)

    def reshape(self, x: Any, shape: Sequence[int]) -> Any:
        if not isinstance(x, Ref):
            return x.reshape(shape)
        if x.op == "Reshape":
            x = x.inputs[0]
        if x.shape == tuple(shape):
            return x
        return self.add_many("Reshape", [x], [tuple(shape)], shape=tuple(shape))[0]

    def transpose(self, x: Any, perm: Sequence[int]) -> Any:
        perm = tuple(int(axis) % len(x.shape) for axis in perm)
        if not isinstance(x, Ref):
            return x.transpose(perm)
        shape, moved = [x.shape[axis] for axis in perm], [axis for axis in perm if x.shape[axis] > 1]
        return (
            self.reshape(x, shape)
            if moved == sorted(moved)
            else self.add("Transpose", x, shape=shape, perm=perm)
        )

    def pick(self, x: Ref, moved: Tensor, fill: float = 0) -> Any:
        """Any slicing, repeating or padding: `moved` is `numbered(x)` after it, with 0 where `fill` goes."""
        places = moved.astype(np.int64) - 1
        if places.size == x.size and np.array_equal(places.ravel(), np.arange(x.size)):
            return self.reshape(x, places.shape)
        flat = self.reshape(x, [x.size])
        if (places < 0).any():
            flat = self.concat([flat, np.array([fill], np.float32)], 0)
        return self.add("Gather", flat, np.asarray(places), shape=places.shape)

    def concat(self, parts: Sequence[Operand], axis: int) -> Ref:
        parts = [part for part in parts if part.size]
        shape = list(parts[0].shape)
        shape[axis] = sum(part.shape[axis] for part in parts)
        return self.add("Concat", *parts, shape=shape, axis=axis)

    def stack(self, parts: Sequence[Operand], axis: int) -> Ref:
        shape = list(parts[0].shape)
        axis %= len(shape) + 1
        shape.insert(axis, 1)
        return self.concat([self.reshape(part, shape) for part in parts], axis)

    def dense(self, x: Ref, weights: Tensor, bias: Operand | None = None, *, transposed: bool = False) -> Ref:
        shape = (*x.shape[:-1], weights.shape[0 if transposed else 1])
        y = self.add("Gemm", x, weights, shape=shape, **({"transB": 1} if transposed else {}))
        return y if bias is None else self.binary("Add", y, bias)

    def matmul(self, a: Any, b: Any) -> Any:
        if len(b.shape) == 1:
            y = self.matmul(a, self.reshape(b, (*b.shape, 1)))
            return self.reshape(y, y.shape[:-1])
        if isinstance(a, Ref) and not isinstance(b, Ref) and b.ndim == 2:
            return self.dense(a, b)
        if len(a.shape) == 1:
            y = self.matmul(self.reshape(a, (1, *a.shape)), b)
            return self.reshape(y, (*y.shape[:-2], y.shape[-1]))
        if not isinstance(a, Ref) and a.ndim == 2:
            return self.swap(self.dense(self.swap(b), a, transposed=True))
        shape = (*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), a.shape[-2], b.shape[-1])
        return self.add("MatMul", a, b, shape=shape)

    def swap(self, x: Any) -> Any:
        return self.transpose(x, [*range(len(x.shape) - 2), -1, -2])

    def binary(self, op: str, a: Operand, b: Operand) -> Any:
        x, other = (a, b) if isinstance(a, Ref) else (b, a)
        if op == "Div" and isinstance(a, Ref) and isinstance(b, Ref) and (shares := self._softmax(a, b)):
            return shares
        if not isinstance(x, Ref) or isinstance(other, Ref):
            return self.add(op, a, b)
        shape = np.broadcast_shapes(a.shape, b.shape)
        if op == "Mul" and self.noisy and other.ndim and not other.any():
            return (
                self.add("Mul", x, self.add("RandomNormalLike", x))
                if shape == x.shape
                else self.add(op, a, b)
            )
        along_last = other.shape[-1:] == (other.size,) == shape[-1:]
        if op == "Add" and math.prod(shape) == x.size and (biased := self._biased(x, other, shape)):
            return self.reshape(biased, shape)
        if op == "Mul" and along_last and x.shape[-1:] == (1,) and other.size > 1:
            return self.reshape(self.dense(x, other.reshape(1, -1)), shape)
        return self.add(op, a, b)

    def _softmax(self, powers: Ref, total: Any) -> Ref | None:
        """`exp(z) / sum(exp(z))` over a row's one long axis."""
        long = [axis for axis, size in enumerate(powers.shape) if size > 1]
        if powers.op != "Exp" or len(long) != 1 or total.size != 1 or len(total.shape) > len(powers.shape):
            return None
        total = total.inputs[0] if total.op == "Reshape" else total
        if total.op != "ReduceSum" or total.inputs[0].op != "Exp":
            return None
        same = total.inputs[0].inputs[0] is powers.inputs[0]
        return self.add("Softmax", powers.inputs[0], axis=long[0]) if same else None

    def _biased(self, x: Ref, added: Tensor, shape: Shape) -> Ref | None:
        """The layer behind `x` with these biases, if it has none and there is one for each of its units."""
        moves, spread = [], np.broadcast_to(added, shape)
        while x.op in ("Reshape", "Transpose") and isinstance(x.inputs[0], Ref):
            moves.append(x)
            spread = spread.reshape(x.shape)
            spread = spread.transpose(np.argsort(x.attrs["perm"])) if x.op == "Transpose" else spread
            x = x.inputs[0]
        axis = _UNITS_AXIS.get(x.op)
        if axis is None or added.size != x.shape[axis] or any(part is not None for part in x.inputs[2:]):
            return None
        rows = np.moveaxis(spread.reshape(x.shape), axis, -1).reshape(-1, added.size)
        if (rows != rows[0]).any():
            return None
        x = self.add(x.op, *x.inputs[:2], rows[0], shape=x.shape, **x.attrs)
        for move in reversed(moves):
            x = (
                self.transpose(x, move.attrs["perm"])
                if move.op == "Transpose"
                else self.reshape(x, move.shape)
            )
        return x

    def scale(self, x: Ref, factor: Any = 1, shift: Any = 0) -> Ref:
        """`x * factor + shift`, never taken for a layer's weights or biases."""
        for op, value, neutral in (("Mul", factor, 1), ("Add", shift, 0)):
            if np.any(value != neutral):
                x = self.add(op, x, constant(value))
        return x

    def clip(self, x: Ref, low: Any, high: Any) -> Ref:
        bounds: dict[str, Any] = {
            end: float(at) for end, at in (("min", low), ("max", high)) if at is not None
        }
        return self.add("Clip", x, **bounds)

    def reduce(self, op: str, x: Ref, axes: Sequence[int], keep: bool) -> Any:
        axes = tuple(sorted(int(axis) % len(x.shape) for axis in axes))
        shape = [1 if axis in axes else n for axis, n in enumerate(x.shape) if keep or axis not in axes]
        if all(x.shape[axis] == 1 for axis in axes):
            return self.reshape(x, shape)
        layer = self._summed_layer(x) if op == "ReduceSum" and axes == (len(x.shape) - 1,) else None
        if layer is not None:
            return self.reshape(layer, shape)
        return self.add(op, x, shape=shape, axes=axes, keepdims=int(keep))

    def _summed_layer(self, x: Ref) -> Ref | None:
        """The sum of `x * weights` is a dense layer, and that of `(x - codes) ** 2` a distance."""
        first, second = (*x.inputs, None, None)[:2]
        squared = (x.op == "Mul" and first is second) or (
            x.op == "Pow" and isinstance(second, np.ndarray) and bool((second == 2).all())
        )
        pair = first if squared and isinstance(first, Ref) and first.op == "Sub" else x
        rows = [value for value in pair.inputs if isinstance(value, Ref)]
        tables = [value for value in pair.inputs if isinstance(value, np.ndarray)]
        if (pair is x and x.op != "Mul") or len(rows) != 1 or len(tables) != 1:
            return None
        if rows[0].size != x.shape[-1] or tables[0].size != x.size:
            return None
        row, table = self.reshape(rows[0], (1, x.shape[-1])), tables[0].reshape(-1, x.shape[-1])
        if pair is x:
            return self.dense(row, table, transposed=True)
        return self.add("CDist", row, table, shape=(1, len(table)), metric="sqeuclidean")

    def cast(self, x: Ref, old: str, new: str) -> Ref:
        """Between NumPy's kinds of number. Replay holds all of them as floats."""
        if new == "b" and old != "b":
            return self.scale(self.add("Equal", x, constant(0)), -1, 1)
        # Word numbers that came as floats stay the input itself, which is all that an embedding may read.
        return self.add("Floor", x) if old == "f" and new in "iu" and x is not self.input else x

    def resize(self, x: Ref, sizes: dict[int, int], corners: bool = False) -> Ref:
        """Linear interpolation to a new size along each of some axes."""
        for axis, size in sizes.items():
            old, shape = x.shape[axis], (*x.shape[:axis], size, *x.shape[axis + 1 :])
            if old != size:
                centres = np.clip((np.arange(size) + 0.5) * old / size - 0.5, 0, old - 1)
                at = np.linspace(0, old - 1, size) if corners else centres
                share = (at % 1).astype(np.float32).reshape(-1, *(1,) * (len(shape) - axis - 1))
                below, above = (
                    self.add("Gather", x, f(at).astype(int), shape=shape, axis=axis)
                    for f in (np.floor, np.ceil)
                )
                x = self.add("Add", self.scale(below, 1 - share), self.scale(above, share))
        return x

    def recur(self, kind: str, x: Ref, *others: Any, **attrs: Any) -> list[Ref]:
        """`others` are the inputs after the sequence, as `grader.network.recurrent` lists them."""
        last = (x.shape[0], others[1].shape[1])
        shapes = [(*x.shape[:2], last[1]), last, last][: 3 if kind == "LSTM" else 2]
        return self.add_many(kind, [x, *others], shapes, **attrs)

    def finish(self, outputs: Sequence[Ref], grid: Tensor | None = None) -> Network:
        needed, ops = {ref.name for ref in outputs}, []
        arrays: dict[int, tuple[str, Tensor]] = {}

        def name(value: Operand | None) -> str:
            if value is None or isinstance(value, Ref):
                return value.name if value else ""
            return arrays.setdefault(id(value), (f"w{len(arrays)}", value))[0]

        for op, inputs, names, attrs in reversed(self._ops):
            if needed.intersection(names):
                if op == _UNKNOWN:
                    raise UnsupportedError(attrs["name"])
                ops.append(Op(op=op, inputs=tuple(map(name, inputs)), outputs=names, attrs=attrs))
                needed.update(ops[-1].inputs)
        if len(ops) > MAX_OPS or sum(array.nbytes for _, array in arrays.values()) > 4 * MAX_WEIGHTS:
            raise UnsupportedError(f"more than {MAX_OPS} operations or {MAX_WEIGHTS:,} weights")
        return Network(
            shape=self.input.shape[1:],
            ops=tuple(reversed(ops)),
            outputs=tuple(ref.name for ref in outputs),
            arrays={key: np.array(array) for key, array in arrays.values()},
            grid=grid,
        )


def constant(value: Any) -> Tensor:
    return np.asarray(value, np.float32 if isinstance(value, int) else None)


def gates(weights: Tensor, order: Sequence[int]) -> Tensor:
    """A recurrent layer's weights, with the blocks of the first axis in another order."""
    blocks = np.split(weights, len(order))
    return np.concatenate([blocks[n] for n in order])


def numbered(x: Operand) -> Tensor:
    """An array like `x` to run a framework's own slicing or padding on, and then give to `Graph.pick`."""
    return np.arange(1, x.size + 1, dtype=np.float64).reshape(x.shape)

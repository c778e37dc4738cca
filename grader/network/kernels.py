"""The whole vocabulary, in NumPy.

Every tensor here has one more axis in front than the format says: a *lane* for each row, or a single one
for a constant. No kernel mixes lanes. With no lanes at all, a kernel computes only its output's shape.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from grader.network import spatial
from grader.network.elementwise import ELEMENTWISE, Attrs, Tensor
from grader.network.format import Op
from grader.network.recurrent import GATES, recur

WEIGHTS = {"Gemm": 2, "Conv": 2, "ConvTranspose": 2, "CDist": 1} | dict.fromkeys(GATES, 3)
"""How many inputs after the first are weights, which must be constants."""


def _axis(axis: int, x: Tensor) -> int:
    if not 1 - x.ndim <= axis < x.ndim - 1:
        raise ValueError("no such axis")
    return axis % (x.ndim - 1) + 1


def _aligned(tensors: Sequence[Any]) -> list[Tensor]:
    rank = max(t.ndim for t in tensors)
    return [t.reshape(len(t), *(1,) * (rank - t.ndim), *t.shape[1:]) for t in tensors]


def _matrix(x: Tensor) -> Tensor:
    return x.reshape(math.prod(x.shape[:-1]), x.shape[_axis(-1, x)])


def _gemm(attrs: Attrs, x: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    if weights.ndim != 3:
        raise ValueError("the weights are not a matrix")
    y: Tensor = _matrix(x) @ (weights[0].T if attrs.get("transB") else weights[0])
    if bias is not None:
        y += bias.reshape(y.shape[1])
    return y.reshape(*x.shape[:-1], y.shape[1])


def _matmul(_: Attrs, x: Tensor, y: Tensor) -> Tensor:
    if min(x.ndim, y.ndim) < 3:
        raise ValueError("a product of matrices needs two axes")
    return np.asarray(np.matmul(*_aligned([x, y])))


def _distances(attrs: Attrs, x: Tensor, codes: Tensor) -> Tensor:
    _, units, columns = codes.shape
    # Measured from the codes' centre and in double precision, so that the expanded square loses no digits.
    centre = codes[0].mean(axis=0, dtype=np.float64)
    if x.shape[-1] != columns:
        raise ValueError("the codes do not fit the input")
    rows, points = _matrix(x) - centre, codes[0] - centre
    known = ~np.isnan(rows)
    rows = np.where(known, rows, 0)
    squares = (rows**2).sum(axis=1, keepdims=True) - 2 * rows @ points.T + known @ (points**2).T
    squares = np.maximum(squares, 0) * columns / known.sum(axis=1, keepdims=True)
    y: Tensor = squares if attrs.get("metric") == "sqeuclidean" else np.sqrt(squares)
    return y.astype(x.dtype).reshape(*x.shape[:-1], units)


def _log_softmax(attrs: Attrs, x: Tensor) -> Tensor:
    axis = _axis(attrs.get("axis", -1), x)
    shifted = x - x.max(axis=axis, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True)))


def _softmax(attrs: Attrs, x: Tensor) -> Tensor:
    axis = _axis(attrs.get("axis", -1), x)
    powers = np.exp(x - x.max(axis=axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis=axis, keepdims=True))


def _normalise(attrs: Attrs, x: Tensor) -> Tensor:
    axes = tuple(range(_axis(attrs.get("axis", -1), x), x.ndim))
    centred = x - x.mean(axis=axes, keepdims=True)
    variance = (centred**2).mean(axis=axes, keepdims=True)
    return np.asarray(centred / np.sqrt(variance + float(attrs.get("epsilon", 1e-5))))


def _reduce(function: Callable[..., Tensor], attrs: Attrs, x: Tensor) -> Tensor:
    axes = tuple(_axis(axis, x) for axis in attrs.get("axes", range(x.ndim - 1)))
    return function(x, axis=axes, keepdims=bool(attrs.get("keepdims", 1)))


def _argmax(attrs: Attrs, x: Tensor) -> Tensor:
    best = x.argmax(axis=_axis(attrs.get("axis", 0), x), keepdims=bool(attrs.get("keepdims", 1)))
    return np.asarray(best, x.dtype)


def _reshape(attrs: Attrs, x: Tensor) -> Tensor:
    size = math.prod(x.shape[1:])
    shape = np.broadcast_to(False, size).reshape(attrs["shape"]).shape
    return x.reshape(len(x), *shape)


def _concat(attrs: Attrs, *parts: Tensor) -> Tensor:
    (lanes,) = np.broadcast_shapes(*(part.shape[:1] for part in parts))
    spread = [np.broadcast_to(part, (lanes, *part.shape[1:])) for part in parts]
    return np.concatenate(spread, axis=_axis(attrs.get("axis", -1), parts[0]))


def _gather(attrs: Attrs, data: Tensor, indices: Tensor) -> Tensor:
    """One of the two is a constant: the indices (a selection) or the data (an embedding)."""
    axis, places = _axis(attrs.get("axis", 0), data), indices.astype(np.int64)
    if places.size and not -data.shape[axis] <= places.min() <= places.max() < data.shape[axis]:
        raise ValueError("an index is outside the table")
    if len(indices) == 1:
        return np.asarray(data.take(places[0], axis=axis))
    if axis != 1:
        raise ValueError("a table is read by its first axis")
    return np.asarray(data[0].take(places, axis=0))


def _one_hot(attrs: Attrs, x: Tensor) -> Tensor:
    y = np.zeros((*x.shape, int(attrs["depth"])), x.dtype)
    np.put_along_axis(y, x.astype(np.int64)[..., None], 1, axis=-1)
    return y


KERNELS: dict[str, Callable[..., Any]] = {
    "Gemm": _gemm,
    "MatMul": _matmul,
    "CDist": _distances,
    "Conv": spatial.conv,
    "ConvTranspose": spatial.conv_transpose,
    "MaxPool": spatial.max_pool,
    "AveragePool": spatial.average_pool,
    "Softmax": _softmax,
    "LogSoftmax": _log_softmax,
    "LayerNormalization": _normalise,
    "ReduceSum": partial(_reduce, np.sum),
    "ReduceMean": partial(_reduce, np.mean),
    "ReduceMax": partial(_reduce, np.max),
    "ReduceMin": partial(_reduce, np.min),
    "ArgMax": _argmax,
    "Reshape": _reshape,
    "Transpose": lambda attrs, x: x.transpose(0, *(_axis(axis, x) for axis in attrs["perm"])),
    "Concat": _concat,
    "Gather": _gather,
    "OneHot": _one_hot,
    "RandomNormalLike": lambda _, x: np.zeros_like(x),
    **{kind: partial(recur, kind) for kind in GATES},
}


def apply(op: Op, inputs: Sequence[Tensor | None]) -> tuple[Tensor, ...]:
    if op.op in ELEMENTWISE:
        return (ELEMENTWISE[op.op](op.attrs, *_aligned(inputs)),)
    result = KERNELS[op.op](op.attrs, *inputs)
    return result if isinstance(result, tuple) else (result,)

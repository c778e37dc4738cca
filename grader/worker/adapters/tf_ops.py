"""TensorFlow's operations, and the Keras layers that are read whole, in our vocabulary.

A translator gets the graph, the shape of the result, the attributes, and the inputs: each a `Ref` if it comes
from the model's input, and an array if not.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.worker.adapters.base import Shape, UnsupportedError
from grader.worker.adapters.graph import Graph, Ref, constant, gates
from grader.worker.adapters.plain import operation

Attrs = dict[str, Any]
Translator = Callable[..., Any]

RESHAPES = {"Reshape", "Squeeze", "ExpandDims", "Identity", "StopGradient", "Snapshot", "EnsureShape"}
SHAPE_ONLY = {"Shape", "Size", "Rank", "ZerosLike", "OnesLike"}
MOVES = {
    "StridedSlice",
    "Slice",
    "Split",
    "SplitV",
    "Unpack",
    "Tile",
    "BroadcastTo",
    "ReverseV2",
    "GatherV2",
    "Pad",
}
MOVES |= {"MirrorPad", "ResizeNearestNeighbor", "DepthToSpace", "SpaceToDepth", "Roll"}
"""These are run on their input's indexes to see where its numbers go."""

_SAME = (
    "Relu",
    "Sigmoid",
    "Tanh",
    "Elu",
    "Selu",
    "Softplus",
    "Softsign",
    "Exp",
    "Log",
    "Sqrt",
    "Abs",
    "Neg",
    "Erf",
)
_SAME_TOO = ("Sin", "Cos", "Tan", "Atan", "Sign", "Floor", "Round", "Softmax", "LogSoftmax")
_BINARY = {name: name for name in ("Add", "Sub", "Mul", "Pow", "Equal", "Greater", "Less")} | {
    "AddV2": "Add",
    "BiasAdd": "Add",
    "RealDiv": "Div",
    "DivNoNan": "Div",
    "Maximum": "Max",
    "Minimum": "Min",
    "FloorMod": "Mod",
    "GreaterEqual": "GreaterOrEqual",
    "LessEqual": "LessOrEqual",
    "LogicalAnd": "Min",
    "LogicalOr": "Max",
}
_REDUCES = {"Sum": "Sum", "Mean": "Mean", "Max": "Max", "Min": "Min", "Any": "Max", "All": "Min"}
_CELLS = {"LSTMCell": ("LSTM", (0, 3, 1, 2)), "GRUCell": ("GRU", (0, 1, 2)), "SimpleRNNCell": ("RNN", (0,))}
_FIRST, _LAST = (0, 3, 1, 2), (0, 2, 3, 1)


def _unary(op: str) -> Translator:
    return lambda g, _shape, _a, x: g.add(op, x)


def _binary(op: str) -> Translator:
    return lambda g, _shape, _a, x, y: g.binary(op, x, y)


def _reduce(op: str) -> Translator:
    return lambda g, _shape, a, x, axes: g.reduce(op, x, axes.ravel(), a["keep_dims"])


def _matmul(g: Graph, _: Shape, a: Attrs, x: Any, y: Any) -> Any:
    flips = (a.get("transpose_a") or a.get("adj_x"), a.get("transpose_b") or a.get("adj_y"))
    return g.matmul(g.swap(x) if flips[0] else x, g.swap(y) if flips[1] else y)


def _window(a: Attrs, wide: Shape, narrow: Shape, kernel: Any) -> Attrs:
    """`wide` is the shape that the kernel slides over, and `narrow` that of its places; channels are last."""
    if a.get("data_format") in ("NCHW", b"NCHW"):
        raise UnsupportedError
    strides, dilations = tuple(a["strides"][1:3]), tuple((a.get("dilations") or (1,) * 4)[1:3])
    reach = (np.array(narrow[1:3]) - 1) * strides + (np.array(kernel) - 1) * dilations + 1
    total = np.maximum(reach - wide[1:3], 0)
    pads = (*(total // 2).tolist(), *(total - total // 2).tolist())
    return {"strides": strides, "dilations": dilations, "pads": pads}


def _spatial(g: Graph, op: str, shape: Shape, x: Ref, *weights: Any, **attrs: Any) -> Any:
    y = g.add(op, g.transpose(x, _FIRST), *weights, shape=[shape[n] for n in _FIRST], **attrs)
    return g.transpose(y, _LAST)


def _conv(g: Graph, shape: Shape, a: Attrs, x: Ref, kernel: Any) -> Any:
    window = _window(a, x.shape, shape, kernel.shape[:2])
    return _spatial(
        g, "Conv", shape, x, kernel.transpose(3, 2, 0, 1), group=x.shape[3] // kernel.shape[2], **window
    )


def _deconv(g: Graph, shape: Shape, a: Attrs, _sizes: Any, kernel: Any, x: Ref) -> Any:
    window = _window(a, shape, x.shape, kernel.shape[:2])
    reach = (np.array(x.shape[1:3]) - 1) * window["strides"] + (np.array(kernel.shape[:2]) - 1) * window[
        "dilations"
    ]
    extra = tuple(np.maximum(shape[1:3] - reach - 1, 0).tolist())
    return _spatial(
        g, "ConvTranspose", shape, x, kernel.transpose(3, 2, 0, 1), output_padding=extra, **window
    )


def _pool(op: str) -> Translator:
    def translate(g: Graph, shape: Shape, a: Attrs, x: Ref) -> Any:
        kernel = tuple(a["ksize"][1:3])
        return _spatial(g, op, shape, x, kernel_shape=kernel, **_window(a, x.shape, shape, kernel))

    return translate


def _resize(g: Graph, shape: Shape, a: Attrs, x: Ref, _size: Any) -> Any:
    if not a.get("half_pixel_centers"):
        raise UnsupportedError
    return g.resize(x, {1: shape[1], 2: shape[2]})


def _squared_difference(g: Graph, _shape: Shape, _a: Attrs, x: Any, y: Any) -> Ref:
    difference = g.binary("Sub", x, y)
    return g.add("Mul", difference, difference)


TRANSLATORS: dict[str, Translator] = {
    **{op: _unary(op) for op in _SAME + _SAME_TOO},
    **{name: _binary(op) for name, op in _BINARY.items()},
    **{name: _reduce(f"Reduce{op}") for name, op in _REDUCES.items()},
    **dict.fromkeys(("MatMul", "BatchMatMulV2", "BatchMatMulV3"), _matmul),
    **dict.fromkeys(("Select", "SelectV2"), lambda g, _shape, _a, *inputs: g.add("Where", *inputs)),
    "Conv2D": _conv,
    "DepthwiseConv2dNative": lambda g, shape, a, x, k: _conv(g, shape, a, x, k.reshape(*k.shape[:2], 1, -1)),
    "Conv2DBackpropInput": _deconv,
    "MaxPool": _pool("MaxPool"),
    "AvgPool": _pool("AveragePool"),
    "ResizeBilinear": _resize,
    "Relu6": lambda g, _shape, _a, x: g.add("Clip", x, min=0.0, max=6.0),
    "LeakyRelu": lambda g, _shape, a, x: g.add("LeakyRelu", x, alpha=float(a["alpha"])),
    "Square": lambda g, _shape, _a, x: g.add("Mul", x, x),
    "SquaredDifference": _squared_difference,
    "Rsqrt": lambda g, _shape, _a, x: g.add("Pow", x, constant(-0.5)),
    "Reciprocal": lambda g, _shape, _a, x: g.add("Div", constant(1), x),
    "Log1p": lambda g, _shape, _a, x: g.add("Log", g.scale(x, 1, 1)),
    "Expm1": lambda g, _shape, _a, x: g.scale(g.add("Exp", x), 1, -1),
    "Erfc": lambda g, _shape, _a, x: g.scale(g.add("Erf", x), -1, 1),
    "NotEqual": lambda g, _shape, _a, x, y: g.scale(g.binary("Equal", x, y), -1, 1),
    "LogicalNot": lambda g, _shape, _a, x: g.scale(x, -1, 1),
    "ArgMax": lambda g, shape, _a, x, axis: g.add("ArgMax", x, shape=shape, axis=int(axis), keepdims=0),
    "OneHot": lambda g, shape, _a, x, *_: g.add("OneHot", x, shape=shape, depth=shape[-1]),
    "ConcatV2": lambda g, _shape, _a, *inputs: g.concat(inputs[:-1], int(inputs[-1])),
    "Pack": lambda g, _shape, a, *inputs: g.stack(inputs, a.get("axis") or 0),
    "Transpose": lambda g, _shape, _a, x, perm: g.transpose(x, perm),
}


def _recurrent(g: Graph, layer: Any, x: Ref, mask: Any, first: list[Any]) -> list[Any]:
    """A Keras recurrent layer's results: its output, then its last states."""
    cell = layer.cell
    if type(cell).__name__ not in _CELLS:
        raise UnsupportedError(type(cell).__name__)
    kind, order = _CELLS[type(cell).__name__]
    w, r = (gates(np.asarray(weights.numpy()).T, order) for weights in (cell.kernel, cell.recurrent_kernel))
    bias = np.zeros((2, len(w)), w.dtype)
    for n, given in enumerate(np.atleast_2d(cell.bias.numpy()) if cell.use_bias else ()):
        bias[n] = gates(given, order)
    inner = () if kind == "RNN" else (operation(cell.recurrent_activation),)
    attrs = {
        "activations": inner + (operation(cell.activation),) * (2 if kind == "LSTM" else 1),
        "linear_before_reset": int(getattr(cell, "reset_after", False)),
        "direction": "reverse" if layer.go_backwards else "forward",
    }
    steps, *last = g.recur(kind, x, w, r, bias.ravel(), mask, *first, **attrs)
    if mask is not None and layer.zero_output_for_mask:
        steps = g.add("Mul", steps, g.reshape(mask, (*mask.shape, 1)))
    if layer.go_backwards:
        steps = g.add("Gather", steps, np.arange(x.shape[1])[::-1], shape=steps.shape, axis=1)
    return [steps if layer.return_sequences else last[0], *last]


def _embedding(g: Graph, layer: Any, x: Ref, *_: Any) -> list[Any]:
    return [g.add("Gather", np.asarray(layer.embeddings), x, shape=(*x.shape, layer.output_dim))]


def _layer_norm(g: Graph, layer: Any, x: Ref, *_: Any) -> list[Any]:
    axes = sorted(axis % len(x.shape) for axis in np.atleast_1d(layer.axis).tolist())
    if axes != list(range(axes[0], len(x.shape))) or layer.rms_scaling:
        raise UnsupportedError(type(layer).__name__)
    normal = g.add("LayerNormalization", x, axis=axes[0], epsilon=layer.epsilon)
    return [g.scale(normal, *(n if v is None else v.numpy() for v, n in ((layer.gamma, 1), (layer.beta, 0))))]


LAYERS: dict[str, Translator] = {
    "RNN": _recurrent,
    "Embedding": _embedding,
    "LayerNormalization": _layer_norm,
}
"""Each gets the graph, the layer, its input, its mask and its first states."""

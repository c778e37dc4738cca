"""Torch's operations in our vocabulary.

A translator gets the graph, the shape of the result, and the arguments under their names in torch's schema.
Among them a tensor is a `Ref` if it comes from the input, and an array if not.
"""

import math
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.worker.adapters.base import Shape, UnsupportedError
from grader.worker.adapters.graph import Graph, Ref, constant, gates

Args = SimpleNamespace
Translator = Callable[[Graph, Shape, Args], Any]

RESHAPES = {
    *(
        "view",
        "reshape",
        "_unsafe_view",
        "flatten",
        "unflatten",
        "squeeze",
        "unsqueeze",
        "view_as",
        "reshape_as",
    ),
    *(
        "clone",
        "contiguous",
        "detach",
        "alias",
        "lift_fresh",
        "ravel",
        "resolve_conj",
        "resolve_neg",
        "positive",
    ),
}
MOVES = {
    *(
        "slice",
        "select",
        "narrow",
        "split",
        "split_with_sizes",
        "chunk",
        "unsafe_chunk",
        "unsafe_split",
        "unbind",
    ),
    *("expand", "repeat", "flip", "roll", "index", "index_select", "gather", "unfold", "pixel_shuffle"),
    *("upsample_nearest1d", "upsample_nearest2d", "_upsample_nearest_exact2d", "diagonal"),
    *("reflection_pad1d", "reflection_pad2d", "replication_pad1d", "replication_pad2d", "constant_pad_nd"),
}
"""These are run on their input's indexes to see where its numbers go."""

_UNARY = {
    **{
        op.lower(): op
        for op in ("Relu", "Sigmoid", "Tanh", "Selu", "Mish", "Exp", "Log", "Sqrt", "Abs", "Neg")
    },
    **{op.lower(): op for op in ("Sin", "Cos", "Tan", "Atan", "Erf", "Sign", "Floor", "Round")},
    "silu": "Swish",
    "hardswish": "HardSwish",
}
_BINARY = {
    "mul": "Mul",
    "pow": "Pow",
    "maximum": "Max",
    "minimum": "Min",
    "remainder": "Mod",
    "eq": "Equal",
    "gt": "Greater",
    "ge": "GreaterOrEqual",
    "lt": "Less",
    "le": "LessOrEqual",
}
_GATE_ORDER = {"LSTM": (0, 3, 1, 2), "GRU": (1, 0, 2), "RNN": (0,)}


def _operand(value: Any) -> Any:
    return value if isinstance(value, Ref | np.ndarray) else constant(value)


def _unary(op: str) -> Translator:
    return lambda g, _, a: g.add(op, a.self)


def _binary(op: str) -> Translator:
    return lambda g, _, a: g.binary(op, *map(_operand, list(vars(a).values())[:2]))


def _times(g: Graph, value: Any, factor: float) -> Any:
    return g.scale(value, factor) if isinstance(value, Ref) else value if factor == 1 else value * factor


def _sum(op: str, swapped: bool = False) -> Translator:
    def translate(g: Graph, _: Shape, a: Args) -> Any:
        first, second = (a.other, a.self) if swapped else (a.self, a.other)
        return g.binary(op, _operand(first), _operand(_times(g, second, a.alpha)))

    return translate


def _divide(g: Graph, _: Shape, a: Args) -> Any:
    quotient = g.binary("Div", _operand(a.self), _operand(a.other))
    return g.add("Floor", quotient) if getattr(a, "rounding_mode", None) else quotient


def _clamp(g: Graph, _: Shape, a: Args) -> Ref:
    bounds = {name: getattr(a, name, getattr(a, f"{name}_val", None)) for name in ("min", "max")}
    return g.clip(a.self, bounds["min"], bounds["max"])


def _axes(x: Ref, dim: Any) -> list[int]:
    return [dim] if isinstance(dim, int) else list(dim or range(len(x.shape)))


def _reduce(op: str) -> Translator:
    def translate(g: Graph, _: Shape, a: Args) -> Any:
        if hasattr(a, "other"):
            return g.binary(op.removeprefix("Reduce"), a.self, a.other)
        return g.reduce(op, a.self, _axes(a.self, getattr(a, "dim", None)), getattr(a, "keepdim", False))

    return translate


def _spread(g: Graph, _: Shape, a: Args) -> Ref:
    axes = _axes(a.self, getattr(a, "dim", None))
    centred = g.binary("Sub", a.self, g.reduce("ReduceMean", a.self, axes, True))
    squares = g.reduce("ReduceSum", g.add("Mul", centred, centred), axes, getattr(a, "keepdim", False))
    lost = getattr(a, "unbiased", 1 if getattr(a, "correction", None) is None else a.correction)
    return g.scale(squares, 1 / (math.prod(a.self.shape[axis] for axis in axes) - lost))


def _norm(g: Graph, _: Shape, a: Args) -> Ref:
    if getattr(a, "ord", getattr(a, "p", 2)) not in (2, None):
        raise UnsupportedError
    squares = g.add("Mul", a.self, a.self)
    return g.add("Sqrt", g.reduce("ReduceSum", squares, _axes(a.self, a.dim), a.keepdim))


def _cdist(g: Graph, shape: Shape, a: Args) -> Any:
    rows, codes = (a.x1, a.x2) if isinstance(a.x1, Ref) else (a.x2, a.x1)
    if a.p != 2 or isinstance(codes, Ref) or (rows is a.x2 and rows.size != rows.shape[-1]):
        raise UnsupportedError
    codes = codes.reshape(codes.shape[-2:])
    return g.reshape(g.add("CDist", rows, codes, shape=(*rows.shape[:-1], len(codes))), shape)


def _batch_norm(g: Graph, shape: Shape, a: Args) -> Ref:
    if a.training:
        raise UnsupportedError
    factor = (1 if a.weight is None else a.weight) / np.sqrt(a.running_var + a.eps)
    shift = (0 if a.bias is None else a.bias) - a.running_mean * factor
    return g.scale(a.input, *(value.reshape(-1, *(1,) * (len(shape) - 2)) for value in (factor, shift)))


def _rescaled(g: Graph, x: Ref, a: Args, shape: Shape) -> Ref:
    factor, shift = (plain if v is None else v.reshape(shape) for v, plain in ((a.weight, 1), (a.bias, 0)))
    return g.scale(x, factor, shift)


def _layer_norm(g: Graph, _: Shape, a: Args) -> Ref:
    normal = g.add("LayerNormalization", a.input, axis=-len(a.normalized_shape), epsilon=a.eps)
    return _rescaled(g, normal, a, tuple(a.normalized_shape))


def _group_norm(g: Graph, shape: Shape, a: Args) -> Ref:
    groups = g.reshape(a.input, (shape[0], a.num_groups, math.prod(shape[1:]) // a.num_groups))
    normal = g.reshape(g.add("LayerNormalization", groups, axis=-1, epsilon=a.eps), shape)
    return _rescaled(g, normal, a, (-1, *(1,) * (len(shape) - 2)))


def _each(values: Any, axes: int) -> tuple[int, ...]:
    return tuple(np.broadcast_to(values, axes).tolist())


def _conv(op: str) -> Translator:
    def translate(g: Graph, shape: Shape, a: Args) -> Ref:
        axes = len(a.weight.shape) - 2
        if isinstance(a.weight, Ref) or len(shape) != axes + 2 or axes > 2:
            raise UnsupportedError
        attrs = {"strides": _each(a.stride, axes), "dilations": _each(a.dilation, axes), "group": a.groups}
        if isinstance(a.padding, str):
            total = (np.array(a.weight.shape[2:]) - 1) * attrs["dilations"] * (a.padding == "same")
            pads = (*(total // 2).tolist(), *(total - total // 2).tolist())
        else:
            pads = 2 * _each(a.padding, axes)
        if op == "ConvTranspose":
            attrs["output_padding"] = _each(a.output_padding, axes)
        return g.add(op, a.input, a.weight, a.bias, shape=shape, pads=pads, **attrs)

    return translate


def _pool(op: str) -> Translator:
    def translate(g: Graph, shape: Shape, a: Args) -> Ref:
        axes, sizes = len(shape) - 2, np.array(a.self.shape[2:])
        if hasattr(a, "output_size"):
            if (sizes % shape[2:]).any():
                raise UnsupportedError
            kernel = _each(sizes // shape[2:], axes)
            return g.add(op, a.self, shape=shape, kernel_shape=kernel, strides=kernel)
        kernel, before = _each(a.kernel_size, axes), _each(a.padding, axes)
        strides, dilations = _each(a.stride or kernel, axes), _each(getattr(a, "dilation", 1), axes)
        # As much padding at the end as the last window needs, which is what `ceil_mode` comes to.
        reach = (np.array(shape[2:]) - 1) * strides + (np.array(kernel) - 1) * dilations + 1
        pads = (*before, *np.maximum(reach - sizes - before, 0).tolist())
        counted = int(getattr(a, "count_include_pad", False) and any(before))
        attrs = {"kernel_shape": kernel, "strides": strides, "dilations": dilations, "pads": pads}
        return g.add(op, a.self, shape=shape, count_include_pad=counted, **attrs)

    return translate


def _adaptive_average(g: Graph, shape: Shape, a: Args) -> Any:
    """Windows of unequal sizes: a mean for each place, along one axis and then the other."""
    x = a.self
    if not (np.array(x.shape[2:]) % shape[2:]).any():
        return _pool("AveragePool")(g, shape, a)
    for axis in range(2, len(shape)):
        size, count, means = x.shape[axis], shape[axis], []
        for n in range(count):
            taken = np.arange(n * size // count, -(-(n + 1) * size // count))
            part = g.add(
                "Gather", x, taken, shape=(*x.shape[:axis], len(taken), *x.shape[axis + 1 :]), axis=axis
            )
            means.append(g.reduce("ReduceMean", part, [axis], True))
        x = g.concat(means, axis)
    return x


def _run_cell(g: Graph, kind: str, x: Ref, weights: list[Any], states: list[Any], **attrs: Any) -> list[Ref]:
    w, r, *biases = (gates(array, _GATE_ORDER[kind]) for array in weights if array is not None)
    bias = np.concatenate(biases) if biases else np.zeros(2 * len(w), w.dtype)
    return g.recur(kind, x, w, r, bias, None, *states, linear_before_reset=1, **attrs)


def _recurrent(kind: str, **attrs: Any) -> Translator:
    def state(g: Graph, first: Any, n: int) -> Any:
        return (
            g.add("Gather", first, np.array(n), shape=first.shape[1:]) if isinstance(first, Ref) else first[n]
        )

    def translate(g: Graph, _: Shape, a: Args) -> list[Any]:
        directions, each = ("forward", "reverse")[: 1 + a.bidirectional], 4 if a.has_biases else 2
        if not hasattr(a, "batch_first") or len(a.params) != a.num_layers * len(directions) * each:
            raise UnsupportedError
        x = a.input if a.batch_first else g.transpose(a.input, (1, 0, 2))
        lasts: list[list[Ref]] = []
        for _layer in range(a.num_layers):
            runs = []
            for direction in directions:
                n = len(lasts)
                states = [state(g, first, n) for first in (a.hx if kind == "LSTM" else [a.hx])]
                weights = a.params[n * each : (n + 1) * each]
                steps, *last = _run_cell(g, kind, x, weights, states, direction=direction, **attrs)
                runs.append(steps)
                lasts.append(last)
            x = g.concat(runs, -1) if a.bidirectional else runs[0]
        finals = (g.stack(states, 0) for states in zip(*lasts, strict=True))
        return [x if a.batch_first else g.transpose(x, (1, 0, 2)), *finals]

    return translate


def _step(kind: str, **attrs: Any) -> Translator:
    def translate(g: Graph, _: Shape, a: Args) -> list[Ref]:
        x = g.reshape(a.input, (a.input.shape[0], 1, a.input.shape[1]))
        states = a.hx if kind == "LSTM" else [a.hx]
        return _run_cell(g, kind, x, [a.w_ih, a.w_hh, a.b_ih, a.b_hh], states, **attrs)[1:]

    return translate


def _linear(g: Graph, _: Shape, a: Args) -> Any:
    if isinstance(a.input, Ref) and not isinstance(a.weight, Ref) and a.weight.ndim == 2:
        return g.dense(a.input, a.weight, a.bias, transposed=True)
    y = g.matmul(a.input, g.swap(a.weight) if len(a.weight.shape) > 1 else a.weight)
    return y if a.bias is None else g.binary("Add", y, a.bias)


def _product(g: Graph, _: Shape, a: Args) -> Any:
    return g.matmul(*list(vars(a).values())[:2])


def _transpose(g: Graph, shape: Shape, a: Args) -> Any:
    perm = list(range(len(shape)))
    perm[a.dim0], perm[a.dim1] = perm[a.dim1], perm[a.dim0]
    return g.transpose(a.self, perm)


def _softmax(op: str) -> Translator:
    return lambda g, _, a: g.add(op, a.self, axis=a.dim)


def _elu(g: Graph, _: Shape, a: Args) -> Ref:
    inner = g.scale(a.self, getattr(a, "input_scale", 1 / a.alpha))
    if hasattr(a, "scale"):
        return g.scale(g.add("Elu", inner, alpha=float(a.alpha)), a.scale)
    return g.scale(g.add("Elu", inner), a.alpha)


TRANSLATORS: dict[str, Translator] = {
    **{name: _unary(op) for name, op in _UNARY.items()},
    **{name: _binary(op) for name, op in _BINARY.items()},
    **dict.fromkeys(("matmul", "mm", "bmm", "mv", "dot"), _product),
    **dict.fromkeys(("clamp", "clip", "clamp_min", "clamp_max", "hardtanh"), _clamp),
    **dict.fromkeys(("softmax", "_softmax"), _softmax("Softmax")),
    **dict.fromkeys(("log_softmax", "_log_softmax"), _softmax("LogSoftmax")),
    **dict.fromkeys(("max", "amax"), _reduce("ReduceMax")),
    **dict.fromkeys(("min", "amin"), _reduce("ReduceMin")),
    **dict.fromkeys(("linalg_vector_norm", "norm"), _norm),
    **dict.fromkeys(("elu", "celu"), _elu),
    **{f"conv{n}d": _conv("Conv") for n in (1, 2)},
    **{f"conv_transpose{n}d": _conv("ConvTranspose") for n in (1, 2)},
    **{f"{kind}max_pool{n}d": _pool("MaxPool") for n in (1, 2) for kind in ("", "adaptive_")},
    **{f"avg_pool{n}d": _pool("AveragePool") for n in (1, 2)},
    **{f"adaptive_avg_pool{n}d": _adaptive_average for n in (1, 2)},
    "add": _sum("Add"),
    "sub": _sum("Sub"),
    "rsub": _sum("Sub", swapped=True),
    "div": _divide,
    "ne": lambda g, shape, a: g.scale(_binary("Equal")(g, shape, a), -1, 1),
    "reciprocal": lambda g, _, a: g.add("Div", constant(1), a.self),
    "rsqrt": lambda g, _, a: g.add("Pow", a.self, constant(-0.5)),
    "log1p": lambda g, _, a: g.add("Log", g.scale(a.self, 1, 1)),
    "expm1": lambda g, _, a: g.scale(g.add("Exp", a.self), 1, -1),
    "log_sigmoid": lambda g, _, a: g.add("Neg", g.add("Softplus", g.add("Neg", a.self))),
    "leaky_relu": lambda g, _, a: g.add("LeakyRelu", a.self, alpha=float(a.negative_slope)),
    "rrelu": lambda g, _, a: g.add("LeakyRelu", a.self, alpha=(a.lower + a.upper) / 2),
    "prelu": lambda g, shape, a: g.add("PRelu", a.self, a.weight.reshape(-1, *(1,) * (len(shape) - 2))),
    "gelu": lambda g, _, a: g.add("Gelu", a.self, approximate=a.approximate),
    "hardsigmoid": lambda g, _, a: g.add("HardSigmoid", a.self, alpha=1 / 6),
    "softplus": lambda g, _, a: g.scale(g.add("Softplus", g.scale(a.self, a.beta)), 1 / a.beta),
    "where": lambda g, _, a: g.add("Where", *map(_operand, (a.condition, a.self, a.other))),
    "masked_fill": lambda g, _, a: g.add("Where", a.mask, _operand(a.value), a.self),
    "sum": _reduce("ReduceSum"),
    "mean": _reduce("ReduceMean"),
    "var": _spread,
    "std": lambda g, shape, a: g.add("Sqrt", _spread(g, shape, a)),
    "argmax": lambda g, shape, a: g.add(
        "ArgMax", a.self, shape=shape, axis=int(a.dim), keepdims=int(a.keepdim)
    ),
    "argmin": lambda g, shape, a: g.add(
        "ArgMax", g.add("Neg", a.self), shape=shape, axis=int(a.dim), keepdims=int(a.keepdim)
    ),
    "linear": _linear,
    "addmm": lambda g, _, a: g.binary(
        "Add", _times(g, g.matmul(a.mat1, a.mat2), a.alpha), _times(g, a.self, a.beta)
    ),
    "cdist": _cdist,
    "upsample_bilinear2d": lambda g, shape, a: g.resize(a.input, {2: shape[2], 3: shape[3]}, a.align_corners),
    "batch_norm": _batch_norm,
    "layer_norm": _layer_norm,
    "group_norm": _group_norm,
    "embedding": lambda g, shape, a: g.add("Gather", a.weight, a.indices, shape=shape),
    "one_hot": lambda g, shape, a: g.add("OneHot", a.self, shape=shape, depth=shape[-1]),
    "cat": lambda g, _, a: g.concat(a.tensors, a.dim),
    "stack": lambda g, _, a: g.stack(a.tensors, a.dim),
    "permute": lambda g, _, a: g.transpose(a.self, a.dims),
    "transpose": _transpose,
    "t": lambda g, shape, a: g.transpose(a.self, range(len(shape))[::-1]),
    "lstm": _recurrent("LSTM"),
    "gru": _recurrent("GRU"),
    "rnn_tanh": _recurrent("RNN"),
    "rnn_relu": _recurrent("RNN", activations=("Relu",)),
    "lstm_cell": _step("LSTM"),
    "gru_cell": _step("GRU"),
    "rnn_tanh_cell": _step("RNN"),
}

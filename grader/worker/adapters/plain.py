"""Networks given as plain arrays: `{"layers": [(weights, bias, "tanh"), ...]}`."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from grader.worker.adapters.base import Adapter, Reading, Shape, Tensor, UnsupportedError, as_array, checksum
from grader.worker.adapters.graph import Graph, Ref

_OPS = {
    "Identity": ("", "none", "linear", "identity", "purelin", "id"),
    "Sigmoid": ("sigmoid", "logistic", "logsig", "expit", "sigm"),
    "Tanh": ("tanh", "tansig", "th"),
    "Relu": ("relu", "poslin", "rectifier"),
    "LeakyRelu": ("leakyrelu", "lrelu"),
    "Softmax": ("softmax",),
    "LogSoftmax": ("logsoftmax",),
    "Softplus": ("softplus",),
    "Softsign": ("softsign",),
    "Elu": ("elu",),
    "Selu": ("selu",),
    "Gelu": ("gelu",),
    "Swish": ("swish", "silu"),
    "Atan": ("atan", "arctan"),
    "Sign": ("sign", "hardlims"),
    "Exp": ("exp",),
    "Sin": ("sin",),
}
_NAMED = {name: op for op, names in _OPS.items() for name in names}


def _gaussian(graph: Graph, x: Ref) -> Ref:
    return graph.add("Exp", graph.add("Neg", graph.add("Mul", x, x)))


_COMPOSED: dict[str, Callable[[Graph, Ref], Ref]] = {
    "gaussian": _gaussian,
    "radbas": _gaussian,
    "complementarygaussian": lambda graph, x: graph.scale(_gaussian(graph, x), -1, 1),
    "gaussiancomplement": lambda graph, x: graph.scale(_gaussian(graph, x), -1, 1),
    "step": lambda graph, x: graph.add("GreaterOrEqual", x, np.zeros(())),
    "hardlim": lambda graph, x: graph.add("GreaterOrEqual", x, np.zeros(())),
}


def _spelling(activation: object) -> str:
    return re.sub(r"[\s_-]", "", str(getattr(activation, "__name__", activation)).lower())


def operation(activation: object) -> str:
    """`activation` is a name in any usual spelling, or a function of that name."""
    if (name := _spelling(activation)) not in _NAMED:
        raise UnsupportedError(f"activation {name[:40]!r}")
    return _NAMED[name]


def activate(graph: Graph, x: Ref, activation: object) -> Ref:
    if composed := _COMPOSED.get(_spelling(activation)):
        return composed(graph, x)
    return x if (op := operation(activation)) == "Identity" else graph.add(op, x)


def _radial(activation: object) -> bool:
    """Such a layer is `(centres, width, "radial")`, with a centre in each row."""
    return _spelling(activation) in ("radial", "rbf")


def _add_layer(graph: Graph, x: Ref, weights: Tensor, bias: Tensor | None, activation: object) -> Ref:
    biases = None if bias is None else np.broadcast_to(bias, weights.shape[1])
    if not _radial(activation):
        return activate(graph, graph.dense(x, weights, biases), activation)
    if biases is None:
        raise UnsupportedError("a radial layer is (centres, width, activation)")
    squares = graph.add("CDist", x, weights.T, shape=(1, weights.shape[1]), metric="sqeuclidean")
    return graph.add("Exp", graph.scale(squares, -0.5 / biases**2))


def _layer(layer: Any) -> tuple[Tensor, Tensor | None, object]:
    parts = list(layer.values() if isinstance(layer, Mapping) else layer)
    if len(parts) not in (2, 3):
        raise UnsupportedError("a layer is (weights, bias, activation)")
    if len(parts) == 2:
        parts.insert(1 if isinstance(parts[1], str) else 2, None)
    weights = as_array(parts[0]).astype(float)
    bias = None if parts[1] is None else as_array(parts[1]).astype(float).ravel()
    if weights.ndim > 2:
        raise UnsupportedError("weights with more than two axes")
    return weights.reshape(-1, 1) if weights.ndim < 2 else weights, bias, parts[2]


def _oriented(layers: list[tuple[Tensor, Tensor | None, object]], inputs: set[int]) -> list[Tensor]:
    """Each matrix as (inputs, units). People keep to one way round, so that is tried first."""
    mixed = product((False, True), repeat=len(layers)) if len(layers) <= 8 else ()
    fitting: list[tuple[int, bool, int, list[Tensor]]] = []
    for flips in [(False,) * len(layers), (True,) * len(layers), *mixed]:
        matrices = [w.T if flip or _radial(f) else w for (w, _, f), flip in zip(layers, flips, strict=True)]
        chained = all(a.shape[1] == b.shape[0] for a, b in zip(matrices, matrices[1:], strict=False))  # noqa: RUF007
        biased = all(
            b is None or b.size in (1, w.shape[1]) for w, (_, b, _) in zip(matrices, layers, strict=True)
        )
        if chained and biased:
            # One bias for many units is possible, but a bias for each says more.
            loose = sum(
                b is not None and b.size != w.shape[1] for w, (_, b, _) in zip(matrices, layers, strict=True)
            )
            fitting.append((loose, len(matrices[0]) not in inputs, len(fitting), matrices))
    if not fitting:
        shapes = ", ".join("×".join(map(str, weights.shape)) for weights, _, _ in layers)
        raise UnsupportedError(f"weights and biases whose shapes do not fit one another: {shapes}")
    return min(fitting)[-1]


def is_layers(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("layers"), list | tuple)


class Plain(Adapter):
    framework = "numpy"

    def knows(self, kind: type) -> bool:
        return False

    def state(self, model: Any) -> Hashable | None:
        return tuple(
            (checksum(w), b is None or checksum(b), str(f)) for w, b, f in map(_layer, model["layers"])
        )

    def read(self, model: Any, shapes: Sequence[Shape], method: str | None = None) -> Reading:
        layers = [_layer(layer) for layer in model["layers"]]
        if not layers:
            raise UnsupportedError("no layers")
        matrices = _oriented(layers, {int(np.prod(shape)) for shape in shapes})
        graph = Graph((len(matrices[0]),))
        x = graph.input
        for weights, (_, bias, activation) in zip(matrices, layers, strict=True):
            x = _add_layer(graph, x, weights, bias, activation)
        return Reading(graph.finish([x]), classes=tuple(map(str, model.get("classes", ()))))

"""Reads a network's layers, as a student would draw them."""

import math
from collections import Counter
from dataclasses import dataclass, field

from grader.network.cut import narrowest
from grader.network.flow import Flow, Stage
from grader.network.recurrent import ACTIVATIONS, GATES
from grader.network.replay import row_shape
from grader.network.structure import Layer, LayerKind, Structure

_KINDS: dict[str, LayerKind] = {
    "Gemm": "dense",
    "Conv": "conv",
    "ConvTranspose": "deconv",
    "MaxPool": "pool",
    "AveragePool": "pool",
    "Gather": "embedding",
    "LSTM": "lstm",
    "GRU": "gru",
    "RNN": "rnn",
    "CDist": "distance",
}
_SOFTMAX = {"Softmax": "softmax", "LogSoftmax": "softmax"}


@dataclass
class _Draft:
    kind: LayerKind
    shape: tuple[int, ...]
    connections: int
    biases: int
    sources: set[int]
    activations: list[str] = field(default_factory=list)

    def layer(self, index: dict[int, int]) -> Layer:
        channels_first = self.kind in ("conv", "deconv", "pool")
        return Layer(
            kind=self.kind,
            shape=self.shape,
            width=(self.shape or (1,))[0 if channels_first else -1],
            activation="+".join(dict.fromkeys(self.activations)) or "linear",
            parameters=self.connections + self.biases,
            connections=self.connections,
            sources=tuple(sorted({index[source] for source in self.sources})),
        )


@dataclass(frozen=True)
class _Trail:
    """What lies behind a value."""

    layers: frozenset[int] = frozenset({-1})
    """The nearest."""
    bare: frozenset[int] = frozenset()
    """The weighted layers that reach it through no activation."""
    depth: int = 0
    bent: bool = False
    """Whether an activation has followed a weighted layer."""


class _Reader:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.drafts: dict[int, _Draft] = {}
        self.nonlinear = False
        self.trails = {flow.network.input: _Trail()}
        self.uses = Counter([*flow.network.outputs, *(name for s in flow.stages for name in s.sources)])
        self.sums: dict[str, int] = {}
        for number, stage in enumerate(flow.stages):
            self.trails |= dict.fromkeys(stage.op.outputs, self._read(number, stage))

    def _read(self, number: int, stage: Stage) -> _Trail:
        behind = [self.trails[name] for name in stage.sources]
        trail = _Trail(
            frozenset().union(*(t.layers for t in behind)),
            frozenset().union(*(t.bare for t in behind)),
            max(t.depth for t in behind),
            any(t.bent for t in behind),
        )
        if stage.weighted or self._pools(stage):
            return self._layer(number, stage, trail)
        if stage.op.op == "Add" and stage.curve is None and (whole := self._merge(stage)) is not None:
            return _Trail(frozenset({whole}), frozenset({whole}), trail.depth, trail.bent)
        name = stage.curve.name if stage.curve else _SOFTMAX.get(stage.op.op, "linear")
        if name == "linear":
            return trail
        for layer in trail.bare:
            self.drafts[layer].activations.append(name)
        return _Trail(trail.layers, frozenset(), trail.depth, bent=trail.depth > 0)

    def _pools(self, stage: Stage) -> bool:
        if stage.op.op in ("ReduceMean", "ReduceMax"):
            return (
                len(self.flow.plan.shapes[stage.sources[0]]) == 4 and self.trails[stage.sources[0]].depth > 0
            )
        return stage.op.op in ("MaxPool", "AveragePool")

    def _layer(self, number: int, stage: Stage, trail: _Trail) -> _Trail:
        op, plan = stage.op, self.flow.plan
        sizes = [plan.constants[name].size for name in op.inputs[:4] if name in plan.constants]
        matrices, depth = 2 if op.op in GATES else 1, trail.depth + stage.weighted
        shape = row_shape(plan.shapes[op.outputs[0]])
        draft = self.drafts[number] = _Draft(
            _KINDS.get(op.op, "pool"), shape, sum(sizes[:matrices]), sum(sizes[matrices:]), set(trail.layers)
        )
        here = frozenset({number})
        if not stage.weighted:
            if op.op not in _KINDS:
                draft.shape = (plan.size(op.outputs[0]),)
            return _Trail(here, trail.bare, depth, trail.bent)
        self.nonlinear |= trail.bent
        if op.op in GATES:
            names = op.attrs.get("activations", ACTIVATIONS[op.op])
            name = str(names[-1] if isinstance(names, tuple) else names).lower().replace("identity", "linear")
            draft.activations.append(name)
            # Keras has one set of biases where ONNX has two, and the adapter fills the other with zeros.
            second = plan.constants[op.inputs[3]][0, draft.biases // 2 :]
            draft.biases //= 1 if second.any() else 2
            return _Trail(here, frozenset(), depth, trail.bent or op.op != "RNN" or name != "linear")
        if op.op == "Gemm":
            self.sums[op.outputs[0]] = number
        return _Trail(here, here, depth, trail.bent)

    def _merge(self, stage: Stage) -> int | None:
        """Two products that are only added up are one layer with two sources."""
        if not all(name in self.sums and self.uses[name] == 1 for name in stage.sources):
            return None
        first, last = sorted(self.sums[name] for name in stage.sources)
        part, whole = self.drafts[first], self.drafts[last]
        if part.shape != whole.shape:
            return None
        whole.connections += part.connections
        whole.biases += part.biases
        whole.sources |= part.sources
        del self.drafts[first]
        self.sums[stage.op.outputs[0]] = last
        return last


def structure(flow: Flow) -> Structure:
    reader = _Reader(flow)
    index = {-1: -1} | {number: place for place, number in enumerate(reader.drafts)}
    layers = tuple(draft.layer(index) for draft in reader.drafts.values())
    return Structure(
        shape=flow.network.shape,
        layers=layers,
        parameters=sum(layer.parameters for layer in layers),
        widths=(math.prod(flow.network.shape), *(layer.width for layer in layers if layer.kind != "pool")),
        hidden_layers=max(0, max(reader.trails[name].depth for name in flow.network.outputs) - 1),
        nonlinear=reader.nonlinear,
        code_width=narrowest(flow),
    )

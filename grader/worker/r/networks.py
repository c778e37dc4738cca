"""From the plain weights that models.R reads out of an R model to the network format."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from grader.base import Array, Frozen
from grader.evidence import Sample, Snapshot
from grader.worker.adapters.base import Reading, Shape, Tensor, UnsupportedError
from grader.worker.adapters.graph import Graph
from grader.worker.adapters.plain import Plain, activate

NNET_CUTOFF = 15.0
"""Beyond it nnet's sigmoid is exactly 0 or 1, which shows once large output weights multiply it."""


class Layer(Frozen):
    weights: Array
    bias: Array | None
    activation: str
    skip: bool = False


class Weights(Frozen):
    layers: tuple[Layer, ...] = ()
    classes: tuple[str, ...] = ()
    sample: Sample | None = None
    codes: Array | None = None
    emphasis: Array | None = None
    """What each column's squared difference counts for in a map's distance."""
    grid: Array | None = None
    problem: str = ""


class RModel(Frozen):
    event: Literal["model"]
    id: str
    name: str
    cell: int
    framework: str
    family: Literal["network", "map"]
    weights: Weights

    def snapshot(self, shapes: Sequence[Shape]) -> Snapshot:
        """`shapes` are the rows that the tasks give: they tell which way round hand-written weights are."""
        try:
            fields = vars(self._read(shapes))
        except (UnsupportedError, ValueError) as error:
            fields = {"problem": str(error)[:300], "family": self.family}
        return Snapshot(id=self.id, name=self.name[:200], cell=self.cell, framework=self.framework, **fields)

    def _read(self, shapes: Sequence[Shape]) -> Reading:
        found = self.weights
        if found.problem:
            raise UnsupportedError(found.problem)
        if found.codes is not None and found.emphasis is not None:
            return _map(found.codes, found.emphasis, found.grid)
        if self.framework == "R":
            layers = [(layer.weights, layer.bias, layer.activation) for layer in found.layers]
            return Plain().read({"layers": layers, "classes": found.classes}, shapes)
        return _perceptron(found)


def _perceptron(found: Weights) -> Reading:
    graph = Graph((len(found.layers[0].weights),))
    x = graph.input
    for layer in found.layers:
        x = graph.dense(graph.concat([x, graph.input], 1) if layer.skip else x, layer.weights, layer.bias)
        cut = layer.activation == "cut-sigmoid"
        x = graph.add("Sigmoid", x, cutoff=NNET_CUTOFF) if cut else activate(graph, x, layer.activation)
    return Reading(graph.finish([x]), found.sample, classes=found.classes)


def _map(codes: Tensor, emphasis: Tensor, grid: Tensor | None) -> Reading:
    graph, factors = Graph(codes.shape[1:]), np.sqrt(emphasis)
    distances = graph.add("CDist", graph.scale(graph.input, factors), codes * factors, shape=(1, len(codes)))
    return Reading(graph.finish([distances], grid), family="map")

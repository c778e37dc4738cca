"""MiniSom's maps."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from minisom import MiniSom

from grader.evidence import Sample
from grader.worker.adapters.base import Adapter, Reading, Shape, checksum, sample_rows
from grader.worker.adapters.graph import Graph


class Som(Adapter):
    framework = "minisom"

    def knows(self, kind: type) -> bool:
        return issubclass(kind, MiniSom)

    def state(self, model: Any) -> Hashable | None:
        return checksum(model.get_weights())

    def read(self, model: Any, shapes: Sequence[Shape], method: str | None = None) -> Reading:
        weights = model.get_weights()
        codes = weights.reshape(-1, weights.shape[-1])
        across, down = (axis.ravel() for axis in model.get_euclidean_coordinates())
        if model.topology == "hexagonal":
            # Older MiniSom leaves the rows 1 apart, so slanting neighbours are further off than level ones.
            down = np.unique(down, return_inverse=True)[1] * np.sqrt(3) / 2
        graph, rows = Graph(codes.shape[1:]), sample_rows(codes.shape[1:])
        distances = graph.add("CDist", graph.input, codes, shape=(1, len(codes)))
        network = graph.finish([distances], grid=np.column_stack([across, down]).astype(float))
        return Reading(network, Sample(entered=rows, left=model._distance_from_weights(rows)), "map")

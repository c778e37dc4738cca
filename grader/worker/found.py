"""The parts of an answer that a program leaves unmarked: a model's data, its clusters, its words.

They are only suggestions. The host tries each, and measures the network with the one that fits.
"""

import math
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import wrapt

from grader.worker import handwritten
from grader.worker.found_keras import KerasParts, Watcher

MOST_OF_A_PART = 4
MOST_NUMBERS = 2_000_000
MOST_WEIGHTS = 24_000_000
MOST_MACHINES = 16
FEWEST_WORDS = 100
CLUSTERERS = ("KMeans", "MiniBatchKMeans", "AgglomerativeClustering", "DBSCAN", "SpectralClustering")

Found = dict[str, object]


class Finder:
    def __init__(self, parts: Collection[str]) -> None:
        self._parts = set(parts)
        self._new: list[Found] = []
        self._tables: list[Any] = []
        self._labels: deque[Any] = deque(maxlen=MOST_OF_A_PART)
        training = ("train", "train_batch_offline", "random_weights_init", "pca_weights_init")
        fitting = ["BernoulliRBM.fit", "BernoulliRBM.partial_fit"]
        self._watch("data", "minisom", [f"MiniSom.{name}" for name in training], self._table("data"))
        self._watch("images", "sklearn.neural_network", fitting, self._table("images"))
        self._watch("clusters", "sklearn.cluster", [f"{name}.fit" for name in CLUSTERERS], self._clusters)
        self._watch("clusters", "scipy.cluster.hierarchy", ["fcluster", "cut_tree"], self._clusters)
        for watch in KerasParts(lambda part: self._new.append(part)).watchers():
            self._watch(*watch)

    def take(self, namespace: Mapping[str, object], last: bool) -> list[Found]:
        """What has been seen since the last call; after the `last` cell, also what the globals hold."""
        found, self._new = [*self._new, *({"clusters": labels} for labels in self._labels)], []
        self._labels.clear()
        if last:
            # IPython keeps the cells' own text under `In` and under names with an underscore.
            named = {k: v for k, v in list(namespace.items()) if k not in ("In", "Out") and k[:1] != "_"}
            for part in sorted(self._parts):
                # The student's objects may raise anything when asked for a shape.
                with suppress(Exception):
                    own = named.get(part) if _small(named.get(part)) else None
                    found += [{part: own}] if own is not None else []
                    found += [{part: value} for value in _candidates(part, named) if value is not own]
        return found

    def _watch(self, part: str, module: str, methods: list[str], watcher: Watcher) -> None:
        def wrapper(wrapped: Any, instance: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            result = wrapped(*args, **kwargs)
            # Whatever the student passed, watching must not be what breaks the program.
            with suppress(Exception):
                watcher(instance, (*args, *sorted(kwargs.values(), key=np.isscalar)), result)
            return result

        def install(loaded: Any) -> None:
            for method in methods:
                with suppress(AttributeError):
                    wrapt.wrap_function_wrapper(loaded, method, wrapper)

        if part in self._parts:
            wrapt.register_post_import_hook(install, module)

    def _table(self, part: str) -> Watcher:
        def watcher(_model: Any, arguments: tuple[Any, ...], _result: Any) -> None:
            if len(self._tables) < 2 * MOST_OF_A_PART and _small(arguments[0]):
                table = np.array(arguments[0], dtype="float32")
                if not any(np.array_equal(table, seen, equal_nan=True) for seen in self._tables):
                    self._tables.append(table)
                    self._new.append({part: table})

        return watcher

    def _clusters(self, model: Any, _arguments: tuple[Any, ...], result: Any) -> None:
        if _small(labels := getattr(model, "labels_", result)):
            self._labels.append(np.array(labels))


def _small(value: object) -> bool:
    if isinstance(value, list | tuple):
        return 0 < sum(int(getattr(item, "nbytes", 8)) for item in value) <= 8 * MOST_NUMBERS
    shape = getattr(value, "shape", None)
    return isinstance(shape, tuple) and int(np.prod(shape)) <= MOST_NUMBERS


def _candidates(part: str, named: Mapping[str, object]) -> Iterator[object]:
    latest = reversed(list(named.values()))
    match part:
        case "vocabulary":
            yield from islice(filter(_is_vocabulary, latest), MOST_OF_A_PART)
        case "corpus":
            yield from islice(filter(_is_text, latest), MOST_OF_A_PART)
        case "som":
            yield from islice(filter(_small, handwritten.codes(named)), 2 * MOST_OF_A_PART)
        case "images":
            # Only the first: later ones may be the reconstructions, which a machine rebuilds all too well.
            yield from islice(filter(handwritten.is_pictures, filter(_small, named.values())), 1)
        case "rbm":
            left = MOST_WEIGHTS
            for machine in islice(handwritten.machines(named), MOST_MACHINES):
                if (size := math.prod(handwritten.shape_of(machine[0]))) <= left:
                    left -= size
                    yield machine


def _is_vocabulary(value: object) -> bool:
    """Words to indexes. Counts of words repeat, and indexes do not."""
    return (
        isinstance(value, dict)
        and len(value) >= FEWEST_WORDS
        and all(
            isinstance(word, str) and isinstance(index, int | np.integer) for word, index in value.items()
        )
        and len(set(value.values())) == len(value)
    )


def _is_text(value: object) -> bool:
    """A string, its lines or its words."""
    parts = [value] if isinstance(value, str) else value
    return (
        isinstance(parts, list)
        and all(isinstance(part, str) for part in parts)
        and 5 * FEWEST_WORDS <= sum(map(len, parts)) <= MOST_NUMBERS
    )

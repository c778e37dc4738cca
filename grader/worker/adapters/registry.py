"""Which adapter reads which object. Each is loaded when the student's code imports its framework."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType

import wrapt

from grader.worker.adapters.base import Adapter
from grader.worker.adapters.plain import Plain, is_layers
from grader.worker.adapters.scikit import Scikit

_LATE = {"torch": ("pytorch", "Torch"), "keras": ("keras_models", "Keras"), "minisom": ("som", "Som")}


def _load(library: str) -> type[Adapter]:
    module, name = _LATE[library]
    kind: type[Adapter] = getattr(importlib.import_module(f"{__package__}.{module}"), name)
    return kind


def preload() -> None:
    for library in _LATE.keys() & sys.modules.keys():
        _load(library)


class Registry:
    def __init__(self) -> None:
        self.plain = Plain()
        self._adapters: list[Adapter] = [Scikit()]
        self._by_class: dict[type, Adapter | None] = {}
        self._closed = False
        for library in _LATE:
            wrapt.register_post_import_hook(self._start, library)

    def _start(self, module: ModuleType) -> None:
        # This runs inside the student's `import`, which a version that we cannot watch must not break.
        with suppress(Exception):
            if not self._closed:
                self._adapters.append(_load(module.__name__)())

    def __iter__(self) -> Iterator[Adapter]:
        return iter(self._adapters)

    def adapter(self, value: object) -> Adapter | None:
        kind = type(value)
        if kind not in self._by_class:
            self._by_class[kind] = next((adapter for adapter in self._adapters if adapter.knows(kind)), None)
        return self.plain if issubclass(kind, dict) and is_layers(value) else self._by_class[kind]

    def close(self) -> None:
        self._closed = True
        for adapter in self._adapters:
            adapter.close()

"""Finds the models and scalers among the globals, and sends each once for every state that it is seen in."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import Any

from grader.evidence import Scaler, Snapshot
from grader.network.format import Network
from grader.worker.adapters import handmade, inline, scikit, unnamed
from grader.worker.adapters.base import Adapter, Shape, UnsupportedError, is_students
from grader.worker.adapters.guard import STUDENT_ERRORS, explain, undisturbed
from grader.worker.adapters.plain import Plain
from grader.worker.adapters.registry import Registry

_DEPTH, _WIDTH, _MOST_VISITS = 3, 64, 5000
_MOST_PASSES = 24
_SCALARS = frozenset({int, float, str, bool, type(None)})
_IPYTHON = re.compile(r"In|Out|_+|_i+|_i?\d+|_[iod]h|__\w+__")


def children(name: str, value: Any) -> Iterator[tuple[str, object]]:
    kind: Any = type(value)
    if issubclass(kind, list | tuple):
        items = [(n, value[n]) for n in range(len(value))[-_WIDTH:]]
    elif issubclass(kind, dict):
        items = list(islice(reversed(value.items()), _WIDTH))[::-1]
    elif is_students(kind):
        yield from ((f"{name}.{key}", item) for key, item in list(getattr(value, "__dict__", {}).items()))
        return
    else:
        return
    yield from ((f"{name}[{key!r:.40}]", item) for key, item in items if type(item) not in _SCALARS)


class Models:
    def __init__(
        self, send: Callable[[Snapshot | Scaler], object], shapes: Sequence[Shape], *, traces: bool
    ) -> None:
        """With `traces`, NumPy code is read as a network too, until a framework's model appears."""
        self._traces = traces
        self._traced: dict[Hashable, Snapshot | None] = {}
        self.registry = Registry()
        self.cell = 0
        self.found: dict[int, tuple[str, Adapter, Any]] = {}
        """The models of the last look, by `id`."""
        self.version = 0
        """Grows whenever a model or a scaler has changed."""
        self._send, self._shapes = send, shapes
        self._sent: dict[Hashable, Snapshot] = {}
        self._scalers: set[Hashable] = set()
        self._named = False
        self._numbers = count(1)
        self._unnamed_models = unnamed.Latest(unnamed.MODELS)
        self._unnamed_scalers = unnamed.Latest(unnamed.SCALERS)

    def look_inside_functions(self) -> None:
        """At the end: if the globals never held a model, or a scaler, take those last seen at work."""
        models, scalers = self._unnamed_models.close(), self._unnamed_scalers.close()
        adapters = [(model, self.registry.adapter(model)) for model in models]
        inner = {id(layer) for model, adapter in adapters if adapter for layer in adapter.layers(model)}
        level = [(type(value).__name__, value) for value in models + scalers if id(value) not in inner]
        self._walk(level)

    def look_at_code(self, cells: Sequence[str], namespace: Mapping[str, object]) -> None:
        """At the end: if no model has been seen at all, read the program's own lines as one."""
        if self._traces and not self._named and not any(self._traced.values()):
            for functions in islice(inline.forward_passes(cells, namespace), _MOST_PASSES):
                # A formula such as least squares has several products too, and no activation between them.
                if functions and self.traced(functions[0].__name__, functions, handmade.is_nonlinear):
                    return

    def close(self) -> None:
        for watcher in (self._unnamed_models, self._unnamed_scalers, self.registry):
            watcher.close()

    def look(self, namespace: Mapping[str, object], cell: int) -> None:
        self.cell, self.found = cell, {}
        named = [(name, value) for name, value in list(namespace.items()) if type(value) not in _SCALARS]
        level = [
            (name, value) for name, value in named if isinstance(name, str) and not _IPYTHON.fullmatch(name)
        ]
        self._walk(level)
        if self._named:
            self._unnamed_models.close()
        if self._scalers:
            self._unnamed_scalers.close()

    def _walk(self, level: list[tuple[str, object]]) -> None:
        seen: set[int] = set()
        for _ in range(_DEPTH + 1):
            deeper: list[tuple[str, object]] = []
            earlier = len(self.found)
            for name, value in level[:_MOST_VISITS]:
                if id(value) not in seen:
                    seen.add(id(value))
                    with suppress(*STUDENT_ERRORS):
                        deeper += self._visit(name, value)
            level = deeper
            if level:
                self._hide_layers(list(self.found.values())[earlier:], seen)

    def _hide_layers(self, models: list[tuple[str, Adapter, Any]], seen: set[int]) -> None:
        for _, adapter, model in models:
            with suppress(*STUDENT_ERRORS):
                seen |= set(map(id, adapter.layers(model))) - set(map(id, adapter.parts(model).values()))

    def _visit(self, name: str, value: object) -> list[tuple[str, object]]:
        adapter = self.registry.adapter(value)
        if adapter is None:
            if scikit.is_scaler(type(value)):
                self._scaler(name, value)
            elif self._traces and not self._named:
                self.traced(name, handmade.entries(name, value))
            return list(children(name, value))
        self.found[id(value)] = name, adapter, value
        if (state := adapter.state(value)) is not None:
            self._record(name, adapter, value, None, state)
            self._named |= not scikit.is_linear(value)
        return [(f"{name}.{key}", part) for key, part in adapter.parts(value).items()]

    def _scaler(self, name: str, scaler: object) -> None:
        if (scaling := scikit.scaling(scaler)) is not None:
            key = tuple(array.tobytes() for array in scaling)
            if key not in self._scalers:
                self._scalers.add(key)
                self.version += 1
                self._send(Scaler(name=name, cell=self.cell, scale=scaling[0], shift=scaling[1]))

    def traced(
        self, name: str, functions: Sequence[Any], suits: Callable[[Network], bool] = bool
    ) -> Snapshot | None:
        """The record of the first of some NumPy functions that is a network, sent if it has not been."""
        for function in filter(None, map(handmade.of, functions)):
            if (state := function.state()) not in self._traced:
                self._traced[state] = None
                if (reading := function.read(self._shapes)) and suits(reading.network):
                    self._traced[state] = self._emit(name, Plain.framework, vars(reading), keep=False)
            if snapshot := self._traced[state]:
                return snapshot
        return None

    def snapshot(self, name: str, model: object, method: str | None = None) -> Snapshot | None:
        """The record of a model as it is now, sent if it has not been; `None` for what is no model."""
        adapter = self.registry.adapter(model)
        if adapter is None:
            return None
        try:
            state = adapter.state(model)
        except STUDENT_ERRORS as error:
            state = explain(error)
        if state is None and adapter.framework == scikit.Scikit.framework:
            return None
        return self._record(self.found.get(id(model), (name,))[0], adapter, model, method, state)

    def _record(
        self, name: str, adapter: Adapter, model: object, method: str | None, state: Hashable
    ) -> Snapshot:
        key = (0 if adapter is self.registry.plain else id(model), method, state)
        if key not in self._sent:
            try:
                with undisturbed():
                    fields = vars(adapter.read(model, self._shapes, method))
            except STUDENT_ERRORS as error:
                fields = {
                    "problem": str(error)[:300] if isinstance(error, UnsupportedError) else explain(error)
                }
            # A NumPy network's weights are needed again, to see what its function gives it.
            keep = adapter is self.registry.plain
            self._sent[key] = self._emit(
                f"{name}.{method}" if method else name, adapter.framework, fields, keep=keep
            )
        return self._sent[key]

    def _emit(self, name: str, framework: str, fields: dict[str, Any], *, keep: bool) -> Snapshot:
        """Weights that we `keep` count against the student's memory."""
        self.version += 1
        snapshot = Snapshot(
            id=f"m{next(self._numbers)}", name=name[:200], cell=self.cell, framework=framework, **fields
        )
        self._send(snapshot)
        return snapshot if keep else snapshot.model_copy(update={"network": None, "sample": None})

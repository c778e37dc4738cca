"""The worker's side of the hand-in contract: after every cell, send what the program has made or marked."""

import inspect
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from grader.evidence import Fields, Function, Items, Marked, Model, Other, Scaler, Snapshot, Value
from grader.job import Request
from grader.worker.adapters import registry
from grader.worker.adapters.functions import call_all, probe
from grader.worker.adapters.guard import STUDENT_ERRORS
from grader.worker.adapters.handmade import entries
from grader.worker.adapters.models import Models
from grader.worker.adapters.plain import is_layers
from grader.worker.adapters.values import Encoder, stamp
from grader.worker.found import Finder

Namespace = Mapping[str, Any]
Role = Literal["answer", "reported", "calls", "found"]


def preload() -> None:
    """For a fork server, after its own imports: do once what every job would otherwise do."""
    registry.preload()
    for record in (Snapshot, Scaler, Marked):
        record.model_rebuild()


def _uses(function: Any, namespace: Namespace) -> Hashable:
    """The function, and which objects the globals that it names are: either may be defined anew."""
    code = getattr(getattr(function, "__func__", function), "__code__", None)
    return stamp(function), *(id(namespace.get(name)) for name in (code.co_names if code else ()))


class Collector:
    def __init__(
        self,
        requests: Sequence[Request],
        send: Callable[[Snapshot | Scaler | Marked], object],
        cells: Sequence[str] = (),
    ) -> None:
        self._requests, self._send, self._cells = requests, send, cells
        probed = [r.probes.shape[1:] for r in requests if r.probes is not None]
        shapes = list(dict.fromkeys([*(shape for r in requests for shape in r.shapes), *probed]))
        self._models = Models(send, shapes, traces=bool(probed))
        parts = {part for request in requests for part in request.parts}
        self._finder = Finder(parts) if parts else None
        self._stamps: dict[Hashable, Hashable] = {}
        self._results: dict[tuple[str, str], list[Value]] = {}
        self._called: dict[Hashable, int] = {}
        """For what holds a function, the cell after which that was last called."""

    def after_cell(self, namespace: Namespace, cell: int) -> None:
        self._collect(namespace, cell, last=False)

    def finish(self, namespace: Namespace, cell: int) -> None:
        """After the last cell. Functions are called once more: anything that they use may have changed."""
        try:
            self._collect(namespace, cell, last=True)
        finally:
            self._models.close()

    def _collect(self, namespace: Namespace, cell: int, last: bool) -> None:
        steps: list[Callable[[], None]] = [partial(self._models.look, namespace, cell)]
        if last:
            steps += [
                self._models.look_inside_functions,
                partial(self._models.look_at_code, self._cells, namespace),
            ]
        # Claims go first: they run none of the student's code, which may never return.
        steps += [partial(self._mark, r, "reported", r.claim_names, namespace, last) for r in self._requests]
        steps += [partial(self._found, namespace, last)]
        steps += [partial(self._mark, r, "answer", r.answer_names, namespace, last) for r in self._requests]
        steps += [partial(self._call, r, namespace, last) for r in self._requests if r.calls]
        for step in steps:
            with suppress(*STUDENT_ERRORS):
                step()

    def _emit(self, request: Request, role: Role, value: Value) -> None:
        self._send(Marked(task=request.task, role=role, cell=self._models.cell, value=value))

    def _due(self, key: Hashable, now: Hashable, last: bool) -> bool:
        again = last and self._called.get(key, self._models.cell) != self._models.cell
        changed = key not in self._stamps or self._stamps[key] != now
        self._stamps[key] = now
        return changed or again

    def _mark(
        self, request: Request, role: Role, names: Sequence[str], namespace: Namespace, last: bool
    ) -> None:
        name = next((name for name in names if name in namespace), None)
        if name is None:
            return
        value, key = namespace[name], (request.task, role)
        if role == "reported":
            if self._due(key, stamp(value), last):
                self._emit(request, role, Encoder().encode(value))
            return
        if self._due(key, self._answer_stamp(value, namespace), last):
            self._emit(request, role, Encoder(partial(self._special, request, namespace)).encode(value, name))
            self._stamps[key] = self._answer_stamp(value, namespace)

    def _answer_stamp(self, value: Any, namespace: Namespace) -> Hashable:
        parts = list(value.values())[:20] if isinstance(value, dict) else [value]
        return (
            stamp(value),
            self._models.version,
            *(_uses(part, namespace) for part in parts if callable(part)),
        )

    def _special(self, request: Request, namespace: Namespace, name: str, value: Any) -> Value | None:
        if snapshot := self._models.snapshot(name, value):
            if is_layers(value) and callable(value.get("predict")):
                return self._function(request, namespace, name, value["predict"], snapshot)
            model = Model(snapshot=snapshot.id)
            others = (
                {k: v for k, v in value.items() if k not in ("layers", "classes")} if is_layers(value) else {}
            )
            rest = Encoder().encode(others)
            return (
                Fields(fields=rest.fields | {"model": model})
                if others and isinstance(rest, Fields)
                else model
            )
        if not inspect.isroutine(value) and (snapshot := self._models.traced(name, entries(name, value))):
            self._called[request.task, "answer"] = self._models.cell
            return Model(snapshot=snapshot.id)
        if not callable(value) or isinstance(value, type):
            return None
        owner, method = getattr(value, "__self__", None), getattr(value, "__name__", "")
        # A part such as `vae.decode` is a network; the whole answer `net.predict` is a function of rows.
        if method in ("forward", "call") or name not in request.answer_names or request.probes is None:
            whole = method in ("forward", "call", "predict", "predict_proba", "__call__")
            if snapshot := self._models.snapshot(name, owner, None if whole else method):
                return Model(snapshot=snapshot.id)
        return self._function(request, namespace, name, value, None)

    def _function(
        self, request: Request, namespace: Namespace, name: str, function: Any, beside: Snapshot | None
    ) -> Value:
        if request.probes is None:
            return (
                Model(snapshot=beside.id)
                if beside
                else Function(error="this task takes a model, not a function")
            )
        self._called[request.task, "answer"] = self._models.cell
        return probe(name, function, request.probes, namespace, self._models, beside)

    def _found(self, namespace: Namespace, last: bool) -> None:
        for parts in self._finder.take(namespace, last) if self._finder else ():
            for request in self._requests:
                if parts.keys() <= set(request.parts):
                    self._emit(request, "found", Encoder().encode(parts))

    def _call(self, request: Request, namespace: Namespace, last: bool) -> None:
        names = dict.fromkeys(call.function for call in request.calls)
        for name in names:
            key, function = (request.task, name), namespace.get(name)
            looped = any(
                isinstance(r, Other) and r.type == "TooSlowError" for r in self._results.get(key, ())
            )
            if self._due(key, _uses(function, namespace), last and not looped):
                self._results[key] = call_all(
                    function, [call for call in request.calls if call.function == name]
                )
                self._called[key] = self._models.cell
                results = {n: iter(self._results.get((request.task, n), ())) for n in names}
                waiting = Other(type="NoneType", error="not called")
                self._emit(
                    request,
                    "calls",
                    Items(items=tuple(next(results[c.function], waiting) for c in request.calls)),
                )

"""Torch modules."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial, wraps
from types import FunctionType
from typing import Any

import torch
from torch import nn

from grader.evidence import Sample
from grader.worker.adapters.base import (
    SAMPLE_ROWS,
    Adapter,
    Catch,
    Reading,
    Shape,
    UnsupportedError,
    as_array,
    checksum,
    first_that_works,
    patched,
    sample_rows,
)
from grader.worker.adapters.torch_trace import Quiet, Recorder, tensors

_WEIGHTED = (nn.Linear, nn.Conv1d, nn.Conv2d, nn.ConvTranspose2d, nn.Embedding, nn.RNNBase)
_HALVES = ("enc", "dec")
_USUAL_WINDOW = 3


def _stand_in(module: Any, made: dict[int, Any]) -> Any:
    """A copy in eval mode that shares the weights: what `forward` stores or counts stays off the model."""
    if id(module) not in made:
        copy = made[id(module)] = object.__new__(type(module))
        fields = {k: v.copy() if isinstance(v, list | dict) else v for k, v in vars(module).items()}
        fields["_modules"] = {k: v if v is None else _stand_in(v, made) for k, v in module._modules.items()}
        fields["_buffers"] = {k: v if v is None else v.clone() for k, v in module._buffers.items()}
        # People hang hooks on layers to collect feature maps.
        fields["_forward_hooks"].clear()
        vars(copy).update(fields, training=False)
    return made[id(module)]


def _held(model: Any) -> list[Any]:
    places = (place for module in model.modules() for place in (module._parameters, module._buffers))
    found = [tensor for place in places for tensor in place.values() if tensor is not None]
    return found or [value for value in vars(model).values() if isinstance(value, torch.Tensor)]


def _entry(model: Any, method: str | None) -> Callable[[Any], Any]:
    """The model as a function of rows alone. A recurrent one may also want its first state."""
    function = getattr(model, method) if method else model
    parameters = inspect.signature(getattr(model, method or "forward")).parameters.values()
    if sum(p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD for p in parameters) < 2:
        return function  # type: ignore[no-any-return]

    def with_state(rows: Any) -> Any:
        starter = next((getattr(model, n) for n in dir(type(model)) if n.lower().startswith("init")), None)
        try:
            return function(rows, None)
        except (TypeError, AttributeError):
            if starter is None:
                raise
            return function(rows, starter(len(rows)))

    return with_state


def _record(model: Any, method: str | None, shape: Shape, words: int | None, dtype: Any) -> Reading:
    rows = torch.from_numpy(sample_rows(shape, words)).to(dtype)
    with torch.inference_mode():
        entered, row = rows.clone(), rows[:1].clone()
        several, one = (_entry(_stand_in(model, {}), method) for _ in range(2))
        with Quiet() as quiet:
            own = tensors(several(entered))
        with Recorder(row, quiet.squeezed) as recorder:
            outputs = tensors(one(row))
    if not own or own[0].numel() != SAMPLE_ROWS * outputs[0].numel():
        raise ValueError(f"no output for each row of shape {shape}")
    refs = [ref for ref in map(recorder.ref, outputs) if ref]
    if not recorder.ref(outputs[0]):
        raise UnsupportedError("the output is not computed from the input by torch")
    left = as_array(own[0]).reshape(SAMPLE_ROWS, -1)
    return Reading(recorder.graph.finish(refs), Sample(entered=as_array(rows), left=left))


class Torch(Adapter):
    """Wraps `forward` of every class that the student defines: a direct call skips torch's own hooks."""

    framework = "torch"

    def __init__(self) -> None:
        self._seen: dict[int, tuple[Shape, Any]] = {}
        self._catch: Catch | None = None
        self._undo = ExitStack()
        self._undo.enter_context(
            patched(nn.Module, "__init_subclass__", classmethod(lambda kind, **_: self._wrap(kind)))
        )
        self._wrap(nn.Sequential)

    def close(self) -> None:
        self._undo.close()

    def _wrap(self, kind: Any) -> None:
        ours = kind is nn.Sequential or not kind.__module__.startswith("torch.")
        if ours and isinstance(vars(kind).get("forward"), FunctionType):
            self._undo.enter_context(patched(kind, "forward", self._watching(kind.forward)))

    def _watching(self, forward: Any) -> Any:
        seen = self._seen

        @wraps(forward)
        def watched(module: Any, *args: Any, **kwargs: Any) -> Any:
            if not args or not isinstance(args[0], torch.Tensor):
                return forward(module, *args, **kwargs)
            shape = args[0].shape
            if self._catch is not None:
                result = self._caught(self._catch, forward, module, args, kwargs)
            else:
                result = forward(module, *args, **kwargs)
            # The largest batch is the training's: a model that writes text later gets windows of any length.
            if id(module) not in seen or (len(shape), shape[:1]) >= (
                len(seen[id(module)][0]),
                seen[id(module)][0][:1],
            ):
                seen[id(module)] = shape, args[0].dtype
            return result

        return watched

    def _caught(self, catch: Catch, forward: Any, module: Any, args: Any, kwargs: Any) -> Any:
        if not _held(module):
            return forward(module, *args, **kwargs)
        modes = [(part, part.training) for part in module.modules()]
        try:
            for part, _ in modes:
                part.training = False
            return catch.around(module, args[0], lambda: forward(module, *args, **kwargs))
        finally:
            for part, mode in modes:
                part.training = mode

    @contextmanager
    def catching(self, catch: Catch, models: Sequence[Any]) -> Iterator[None]:
        with ExitStack() as stack:
            for part in (part for model in models for part in model.modules()):
                stack.callback(setattr, part, "training", part.training)
            stack.enter_context(patched(nn.Linear, "forward", self._watching(nn.Linear.forward)))
            stack.enter_context(patched(self, "_catch", catch))
            stack.callback(torch.set_rng_state, torch.get_rng_state())
            stack.enter_context(torch.no_grad())
            yield

    def knows(self, kind: type) -> bool:
        return issubclass(kind, nn.Module) and not issubclass(
            kind, nn.ModuleList | nn.ModuleDict | nn.ParameterList
        )

    def state(self, model: Any) -> Hashable | None:
        held = _held(model)
        if not held or any(map(nn.parameter.is_lazy, held)) or isinstance(model, nn.modules.loss._Loss):
            return None
        called = self._seen.get(id(model))
        # Of a dense network's input we know all from its first layer, and its first call tells nothing new.
        shape = called[0][1:] if called and called[0][1:] != self._first_shape(model) else None
        return shape, *map(type, model.modules()), *(checksum(as_array(tensor)) for tensor in held)

    def parts(self, model: Any) -> dict[str, object]:
        return {
            name: part
            for name, part in model._modules.items()
            if name.lower().startswith(_HALVES) and part._modules
        }

    def layers(self, model: Any) -> Iterable[object]:
        return list(model.modules())[1:]

    def _first_shape(self, model: Any) -> Shape | None:
        first = next((module for module in model.modules() if isinstance(module, _WEIGHTED)), None)
        return (first.in_features,) if isinstance(first, nn.Linear) else None

    def _shapes(self, model: Any, offered: Sequence[Shape], method: str | None) -> list[Shape]:
        called = [tuple(self._seen[id(model)][0])] if id(model) in self._seen else []
        first = [shape] if (shape := self._first_shape(model)) else []
        guesses = [*(shape[1:] for shape in called), *first, *offered, *called]
        guesses += [(1, *shape) for shape in offered] + [(*shape, 1) for shape in offered]
        for module in model.modules():
            # A decoder's method starts in the middle of its model.
            if isinstance(module, nn.Linear) and (method or not guesses):
                guesses.append((module.in_features,))
            elif isinstance(module, nn.Embedding):
                guesses.append((_USUAL_WINDOW,))
        guesses += [tensor.shape[-1:] for tensor in _held(model)[:2]]
        return list(dict.fromkeys(map(tuple, guesses)))

    def read(self, model: Any, shapes: Sequence[Shape], method: str | None = None) -> Reading:
        real = next((tensor.dtype for tensor in _held(model) if tensor.is_floating_point()), torch.float32)
        table = next((module for module in model.modules() if isinstance(module, nn.Embedding)), None)
        kinds: list[tuple[int | None, Any]] = [(None, real)]
        given = self._seen[id(model)][1] if id(model) in self._seen else None
        if table is not None or given == torch.int64:
            words = (2 if table is None else table.num_embeddings, torch.int64)
            kinds.insert(len(kinds) if given and given.is_floating_point else 0, words)
        state = torch.get_rng_state()
        try:
            with patched(self, "_catch", None), self._unseen():
                guesses = self._shapes(model, shapes, method)
                return first_that_works(
                    partial(_record, model, method, s, *kind) for s in guesses for kind in kinds
                )
        finally:
            torch.set_rng_state(state)

    @contextmanager
    def _unseen(self) -> Iterator[None]:
        """Our own calls say nothing of what a model is meant to take."""
        before = dict(self._seen)
        try:
            yield
        finally:
            self._seen.clear()
            self._seen.update(before)

"""Records one forward pass of a torch model, operation by operation, with its randomness taken out."""

from collections import defaultdict
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from grader.worker.adapters.base import Tensor, UnsupportedError, as_array
from grader.worker.adapters.graph import Graph, Ref, numbered
from grader.worker.adapters.torch_ops import MOVES, RESHAPES, TRANSLATORS

_CASTS = {"to", "_to_copy", "type_as"}
_SHAPE_ONLY = {
    "zeros_like",
    "ones_like",
    "empty_like",
    "full_like",
    "new_zeros",
    "new_ones",
    "new_empty",
    "new_full",
}
_DROPOUTS = {"dropout", "feature_dropout", "alpha_dropout", "feature_alpha_dropout"}
_DRAWS = {"randn": 0.0, "randn_like": 0.0, "normal_": 0.0, "rand": 0.5, "rand_like": 0.5, "uniform_": 0.5}


def tensors(value: Any) -> list[Any]:
    """Those in any nesting of results; for a normal distribution, its mean and its spread."""
    if isinstance(value, torch.Tensor):
        return [value]
    if isinstance(value, torch.distributions.Normal):
        return [value.loc, value.scale]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return [tensor for item in items for tensor in tensors(item)]


def _storage(tensor: Any) -> int:
    return int(tensor.untyped_storage().data_ptr())


def _kind(tensor: Any) -> str:
    return "f" if tensor.is_floating_point() else "b" if tensor.dtype == torch.bool else "i"


def _offsets(tensor: Any) -> Tensor:
    """Where in its storage each of a tensor's numbers lies."""
    steps = zip(np.indices(tensor.shape, sparse=True), tensor.stride(), strict=True)
    return np.broadcast_to(sum((axis * step for axis, step in steps), tensor.storage_offset()), tensor.shape)


class Quiet(TorchDispatchMode):  # type: ignore[misc]
    """Every random draw gives its mean, and dropout left switched on does nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.drew = False
        self.squeezed: list[list[int]] = []
        """The axes that each `squeeze` took away."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        # Otherwise the first operation imports torch._dynamo, which takes a second.
        return False

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = func.overloadpacket.__name__, kwargs or {}
        if name.removesuffix("_") in _DROPOUTS or (name == "bernoulli" and len(args) == 1):
            return args[0]
        if name == "normal" and isinstance(args[0], torch.Tensor):
            return args[0]
        if name in _DRAWS or name == "normal":
            self.drew = True
            return func(*args, **kwargs).fill_(_DRAWS.get(name, 0.0))
        if name in ("squeeze", "squeeze_"):
            func, args, kwargs = getattr(torch.ops.aten, name).dims, (args[0], self._squeezes(args)), {}
        return self.run(func, args, kwargs)

    def _squeezes(self, args: Any) -> list[int]:
        shape = args[0].shape
        named = np.atleast_1d(args[1]).tolist() if len(args) > 1 else range(len(shape))
        self.squeezed.append([axis for axis in named if shape and shape[axis] == 1])
        return self.squeezed[-1]

    def run(self, func: Any, args: Any, kwargs: Any) -> Any:
        return func(*args, **kwargs)


class Recorder(Quiet):
    def __init__(self, row: Any, squeezed: list[list[int]]) -> None:
        """`squeezed` is from a pass over several rows: with one, `squeeze()` takes the batch's axis too."""
        super().__init__()
        self.graph = Graph(tuple(row.shape[1:]))
        self._planned = list(squeezed)
        self._values: dict[int, Ref | Tensor] = {id(row): self.graph.input}
        # Holding every tensor also keeps its `id` from being given to another.
        self._sharing: dict[int, dict[int, Any]] = defaultdict(dict, {_storage(row): {id(row): row}})

    def _squeezes(self, args: Any) -> list[int]:
        return self._planned.pop(0) if self._planned else super()._squeezes(args)

    def ref(self, tensor: Any) -> Ref | None:
        value = self._values.get(id(tensor))
        return value if isinstance(value, Ref) else None

    def _value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._value(item) for item in value]
        if not isinstance(value, torch.Tensor):
            return value
        if id(value) not in self._values:
            self._sharing[_storage(value)][id(value)] = value
            self._values[id(value)] = as_array(value) if value.requires_grad else as_array(value).copy()
        return self._values[id(value)]

    def run(self, func: Any, args: Any, kwargs: Any) -> Any:
        full = func.overloadpacket.__name__
        name, writes = full.removesuffix("_"), full.endswith("_") and torch.Tag.inplace_view not in func.tags
        if name in _SHAPE_ONLY or not any(map(self.ref, tensors((args, kwargs)))):
            result = func(*args, **kwargs)
            for tensor in tensors(result):
                self._sharing[_storage(tensor)][id(tensor)] = tensor
                if full.endswith("_"):
                    self._values.pop(id(tensor), None)
            if writes and tensors(result) and any(map(self.ref, self._sharing[_storage(result)].values())):
                self._written(result)
            return result
        if not (name in TRANSLATORS or name in RESHAPES or name in MOVES or name in _CASTS):
            with self:
                parts = func.decompose(*args, **kwargs)
            if parts is not NotImplemented:
                return parts
        given = dict(zip((argument.name for argument in func._schema.arguments), args, strict=False)) | kwargs
        named = {a.name: self._value(given.get(a.name, a.default_value)) for a in func._schema.arguments}
        kind = _kind(tensors(args)[0])
        result = func(*args, **kwargs)
        self._bind(name, tensors(result), lambda: self._translate(func, args, named, tensors(result), kind))
        if writes:
            self._written(result)
        return result

    def _bind(self, name: str, results: list[Any], translate: Any) -> None:
        self.graph.noisy = self.drew
        try:
            made = translate() if results else []
        except (UnsupportedError, TypeError, ValueError, AttributeError):
            made = []
        made = made if isinstance(made, list) else [made]
        for n, tensor in enumerate(results):
            self._sharing[_storage(tensor)][id(tensor)] = tensor
            unknown = n >= len(made) or made[n].shape != tuple(tensor.shape)
            self._values[id(tensor)] = (
                self.graph.unknown(f"torch.{name}", tuple(tensor.shape)) if unknown else made[n]
            )

    def _translate(self, func: Any, args: Any, named: dict[str, Any], results: list[Any], kind: str) -> Any:
        name, graph, shape = (
            func.overloadpacket.__name__.removesuffix("_"),
            self.graph,
            tuple(results[0].shape),
        )
        x = next(iter(named.values()))
        if name in RESHAPES:
            return graph.reshape(x, shape)
        if name in _CASTS:
            return graph.cast(x, kind, _kind(results[0])) if isinstance(x, Ref) else x
        if name == "copy":
            source = named["src"]
            return (
                graph.pick(source, np.broadcast_to(numbered(source), shape)) if self.ref(args[1]) else source
            )
        if name in MOVES:
            return self._moved(func, args, x, shape)
        if name not in TRANSLATORS:
            raise UnsupportedError
        return TRANSLATORS[name](graph, shape, SimpleNamespace(**named))

    def _moved(self, func: Any, args: Any, x: Any, shape: tuple[int, ...]) -> Any:
        indexes = [ref for ref in map(self.ref, tensors(args[1:])) if ref]
        if indexes:
            if isinstance(x, Ref) or len(indexes) > 1:
                raise UnsupportedError
            return self.graph.add("Gather", x, indexes[0], shape=(*indexes[0].shape, *x.shape[1:]))
        rest, fill = args[1:], 0
        if func.overloadpacket.__name__ == "constant_pad_nd":
            rest, fill = args[1:2], (*args, 0)[2]
        moved = tensors(func(torch.from_numpy(numbered(x)), *rest))
        return [self.graph.pick(x, as_array(part), fill) for part in moved]

    def _written(self, target: Any) -> None:
        """An operation in place, such as `out[:, 2] = y`, changes every tensor that shares the numbers."""
        others = [tensor for tensor in self._sharing[_storage(target)].values() if tensor is not target]
        if not others:
            return
        new, graph = self._value(target), self.graph
        source = np.zeros(target.untyped_storage().nbytes() // target.element_size(), np.int64)
        source[_offsets(target).ravel()] = np.arange(1, new.size + 1)
        for tensor in others:
            moved = source[_offsets(tensor)]
            if not moved.any() or not (isinstance(new, Ref) or self.ref(tensor)):
                continue
            if moved.all() and isinstance(new, Ref):
                self._values[id(tensor)] = graph.pick(new, moved)
            else:
                old = self._value(tensor)
                both = graph.concat([graph.reshape(value, [value.size]) for value in (new, old)], 0)
                self._values[id(tensor)] = graph.pick(both, np.where(moved, moved, new.size + numbered(old)))

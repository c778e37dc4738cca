"""Records one eager call of a Keras model, operation by operation, with its randomness taken out.

Reading TensorFlow's operations and not the layers' settings covers subclassed models, `Lambda` and custom
layers alike, and needs no `tf.function` tracing, which takes half a second.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from inspect import signature
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from tensorflow.python.eager import context, execute
from tensorflow.python.framework import op_callbacks, ops
from tensorflow.python.ops import gen_random_ops, gen_stateless_random_ops_v2

from grader.worker.adapters.base import Tensor, UnsupportedError, patched
from grader.worker.adapters.graph import Graph, Ref, numbered
from grader.worker.adapters.tf_ops import LAYERS, MOVES, RESHAPES, SHAPE_ONLY, TRANSLATORS, Translator


@contextmanager
def quiet(drew: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Every normal draw is zero, and no generator moves on."""

    def zeros(shape: Any, *_: Any, dtype: Any = tf.float32, **__: Any) -> Any:
        drew()
        return tf.zeros(shape, dtype)

    eagerly = tf.config.functions_run_eagerly()
    with ExitStack() as stack:
        stack.enter_context(patched(gen_random_ops, "random_standard_normal", zeros))
        stack.enter_context(patched(gen_stateless_random_ops_v2, "stateless_random_normal_v2", zeros))
        stack.enter_context(
            patched(keras.random.SeedGenerator, "next", lambda *_, **__: tf.zeros(2, tf.int32))
        )
        # A random operation takes its seed from here even when it is then replaced.
        stack.enter_context(patched(context.context(), "_internal_operation_seed", lambda: 0))
        stack.callback(tf.config.run_functions_eagerly, eagerly)
        tf.config.run_functions_eagerly(True)
        yield


class Recorder:
    def __init__(self, row: Any) -> None:
        self.graph = Graph(tuple(row.shape[1:]))
        # Holding every tensor also keeps its `id` from being given to another.
        self._values: dict[int, tuple[Any, Ref | Tensor]] = {id(row): (row, self.graph.input)}
        self._paused = False

    def ref(self, tensor: Any) -> Ref | None:
        value = self._values.get(id(tensor), (None, None))[1]
        return value if isinstance(value, Ref) else None

    def _value(self, tensor: Any) -> Any:
        if tensor is not None and id(tensor) not in self._values:
            self._values[id(tensor)] = tensor, np.asarray(tensor)
        return None if tensor is None else self._values[id(tensor)][1]

    @contextmanager
    def recording(self) -> Iterator[None]:
        copy = ops.EagerTensor._copy

        def copied(tensor: Any, *args: Any, **kwargs: Any) -> Any:
            # `tf.identity` runs no operation.
            result = copy(tensor, *args, **kwargs)
            self._values[id(result)] = result, self._value(tensor)
            return result

        with ExitStack() as stack:
            stack.enter_context(quiet(lambda: setattr(self.graph, "noisy", True)))
            stack.enter_context(patched(ops._EagerTensorBase, "_copy", copied))
            for name, translate in LAYERS.items():
                kind = getattr(keras.layers, name)
                stack.enter_context(patched(kind, "call", self._whole(kind.call, translate)))
            op_callbacks.add_op_callback(self._seen)
            stack.callback(op_callbacks.remove_op_callback, self._seen)
            yield

    def _whole(self, call: Any, translate: Translator) -> Any:
        """A layer that is read as one operation, from its settings."""

        @wraps(call)
        def watched(layer: Any, *args: Any, **kwargs: Any) -> Any:
            with patched(self, "_paused", True):
                results = call(layer, *args, **kwargs)
            _, entered, *_ = (given := signature(call).bind(layer, *args, **kwargs).arguments).values()
            if x := self.ref(entered):
                mask, *_ = map(self._value, keras.tree.flatten(given.get("mask")))
                first = list(map(self._value, keras.tree.flatten(given.get("initial_state"))))
                made = translate(self.graph, layer, x, mask, first)
                self._bind(type(layer).__name__, keras.tree.flatten(results), made)
            return results

        return watched

    def _seen(self, kind: str | bytes, inputs: Any, attrs: Any, outputs: Any, *_: Any, **__: Any) -> None:
        op = tf.compat.as_str(kind)
        if self._paused or op in SHAPE_ONLY or not outputs or not any(map(self.ref, inputs)):
            return
        named = dict(zip(attrs[::2], attrs[1::2], strict=True)) if attrs else {}
        try:
            with patched(self, "_paused", True):
                made = self._translate(op, inputs, named, outputs)
        except (UnsupportedError, TypeError, ValueError, AttributeError, tf.errors.OpError):
            made = []
        self._bind(f"tf.{op}", outputs, made if isinstance(made, list) else [made])

    def _bind(self, name: str, results: Any, made: list[Any]) -> None:
        for n, tensor in enumerate(results):
            known = n < len(made) and made[n].shape == tuple(tensor.shape)
            self._values[id(tensor)] = (
                tensor,
                made[n] if known else self.graph.unknown(name, tuple(tensor.shape)),
            )

    def _translate(self, op: str, inputs: Any, attrs: dict[str, Any], outputs: Any) -> Any:
        graph, shape = self.graph, tuple(outputs[0].shape)
        if op == "ResourceGather":
            table = tf.raw_ops.ReadVariableOp(resource=inputs[0], dtype=outputs[0].dtype)
            return graph.add("Gather", np.asarray(table), self._value(inputs[1]), shape=shape)
        values = [self._value(tensor) for tensor in inputs]
        if op in RESHAPES:
            return graph.reshape(values[0], shape)
        if op == "IdentityN":
            return values
        if op == "Cast":
            return graph.cast(
                values[0], *(np.dtype(t.dtype.as_numpy_dtype).kind for t in (inputs[0], outputs[0]))
            )
        if op == "GatherV2" and not isinstance(values[0], Ref):
            return graph.add("Gather", values[0], values[1], shape=shape)
        if op in MOVES:
            return self._moved(op, inputs, attrs, len(outputs))
        if op not in TRANSLATORS:
            raise UnsupportedError
        return TRANSLATORS[op](graph, shape, attrs, *values)

    def _moved(self, op: str, inputs: Any, attrs: dict[str, Any], count: int) -> list[Any]:
        (x,) = filter(None, map(self.ref, inputs))
        given = [
            tf.constant(numbered(x), tf.float32) if self.ref(t) else tf.convert_to_tensor(t) for t in inputs
        ]
        settings = attrs | dict.fromkeys(attrs.keys() & {"T", "Tparams"}, tf.float32.as_datatype_enum)
        flat = tuple(part for pair in settings.items() if pair[1] is not None for part in pair)
        moved = execute.quick_execute(op.encode(), count, given, flat, context.context())
        return [self.graph.pick(x, np.asarray(part)) for part in moved]

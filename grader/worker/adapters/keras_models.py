"""Keras models, on TensorFlow."""

import inspect
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial, wraps
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from grader.evidence import Sample
from grader.worker.adapters.base import (
    SAMPLE_ROWS,
    Adapter,
    Catch,
    Reading,
    Shape,
    UnsupportedError,
    checksum,
    first_that_works,
    patched,
    sample_rows,
)
from grader.worker.adapters.tf_trace import Recorder, quiet

_USUAL_WINDOW = 3


@contextmanager
def _kept(model: Any) -> Iterator[None]:
    """Puts back what a call may change: attributes, losses, metrics, and the state of stateful layers."""
    layers = [(layer, dict(vars(layer)), list(layer._losses)) for layer in model._flatten_layers()]
    changing = [
        (variable, variable.numpy())
        for variable in model.variables + model.metrics_variables
        if not variable.trainable
    ]
    try:
        yield
    finally:
        for layer, fields, losses in layers:
            vars(layer).clear()
            vars(layer).update(fields)
            layer._losses[:] = losses
        for variable, value in changing:
            if not np.array_equal(variable.numpy(), value):
                variable.assign(value)


def _infer(model: Any, rows: Any, method: str | None = None) -> list[Any]:
    function = getattr(model, method) if method else model
    takes_mode = not method or "training" in inspect.signature(function).parameters
    result = function(rows, training=False) if takes_mode else function(rows)
    # In the order given: `keras.tree` would sort a dictionary.
    outputs = keras.tree.flatten(list(result.values()) if isinstance(result, dict) else result)
    return [output for output in outputs if tf.is_tensor(output)]


def _record(model: Any, method: str | None, shape: Shape, words: int | None, dtype: str) -> Reading:
    rows = sample_rows(shape, words).astype(dtype)
    row = tf.constant(rows[:1])
    with _kept(model):
        recorder = Recorder(row)
        with recorder.recording():
            outputs = _infer(model, row, method)
        with quiet():
            own = np.asarray(_infer(model, tf.constant(rows), method)[0])
    if own.size != SAMPLE_ROWS * np.prod(outputs[0].shape):
        raise ValueError(f"no output for each row of shape {shape}")
    if not recorder.ref(outputs[0]):
        raise UnsupportedError("the output is not computed from the input by TensorFlow")
    network = recorder.graph.finish([ref for ref in map(recorder.ref, outputs) if ref])
    return Reading(network, Sample(entered=rows, left=own.reshape(SAMPLE_ROWS, -1)))


def _declared(model: Any) -> tuple[tuple[int | None, ...], str] | None:
    with suppress(AttributeError, ValueError):
        if len(model.inputs) > 1:
            raise UnsupportedError("several inputs")
        return tuple(model.inputs[0].shape[1:]), model.inputs[0].dtype
    return None


class Keras(Adapter):
    """Watches calls of models: a subclassed one, or one for windows of any length, declares no shape."""

    framework = "keras"

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int | None, ...]] = {}
        self._catch: Catch | None = None
        self._undo = ExitStack()
        call = keras.Model.__call__

        @wraps(call)
        def watched(model: Any, *args: Any, **kwargs: Any) -> Any:
            if self._catch is not None and args:
                return self._catch.around(model, args[0], lambda: call(model, *args, **kwargs))
            if args and isinstance(shape := getattr(args[0], "shape", None), tuple | tf.TensorShape):
                with suppress(ValueError):
                    if None not in tuple(shape)[1:] and (
                        kwargs.get("training") or id(model) not in self._seen
                    ):
                        self._seen[id(model)] = tuple(shape)[1:]
            return call(model, *args, **kwargs)

        # Tells AutoGraph that there is nothing here to convert.
        vars(watched)["autograph_info__"] = None
        self._undo.enter_context(patched(keras.Model, "__call__", watched))

    def close(self) -> None:
        self._undo.close()

    def knows(self, kind: type) -> bool:
        return issubclass(kind, keras.Model)

    def _shape(self, model: Any) -> tuple[int | None, ...] | None:
        with suppress(UnsupportedError):
            declared = _declared(model)
            return declared[0] if declared and None not in declared[0] else self._seen.get(id(model))
        return None

    def state(self, model: Any) -> Hashable | None:
        # A model with only its own `train_step` is a frame for its parts.
        if type(model).call is keras.Model.call or not model.built or not model.weights:
            return None
        return self._shape(model), len(model.layers), *(checksum(np.asarray(v.value)) for v in model.weights)

    def parts(self, model: Any) -> dict[str, object]:
        fields = vars(model).items()
        return {
            name: part for name, part in fields if isinstance(part, keras.Model) and not name.startswith("_")
        }

    def layers(self, model: Any) -> Iterable[object]:
        return model._flatten_layers(include_self=False)  # type: ignore[no-any-return]

    def _shapes(self, model: Any, offered: Sequence[Shape], method: str | None) -> list[Any]:
        guesses: list[Any] = [self._shape(model), *offered]
        if declared := _declared(model):
            guesses.append(tuple(size or _USUAL_WINDOW for size in declared[0]))
        if method:
            guesses += [self._shape(part) for part in self.parts(model).values()]
            guesses += [tuple(v.shape[:1]) for v in model.weights if len(v.shape) == 2]
        return list(dict.fromkeys(shape for shape in guesses if shape is not None))

    def read(self, model: Any, shapes: Sequence[Shape], method: str | None = None) -> Reading:
        if not all(layer.built for layer in model.layers if layer.weights) or not model.weights:
            raise UnsupportedError("the model has no weights yet")
        if method is None and type(model).call is keras.Model.call:
            raise UnsupportedError("the model has no `call`")
        table = next(
            (layer for layer in model._flatten_layers() if isinstance(layer, keras.layers.Embedding)), None
        )
        declared = _declared(model)
        dtype = declared[1] if declared else "int32" if table else model.compute_dtype
        words = table.input_dim if table else 2 if "int" in dtype else None
        with patched(self, "_catch", None), patched(self, "_seen", dict(self._seen)):
            guesses = self._shapes(model, shapes, method)
            return first_that_works(partial(_record, model, method, shape, words, dtype) for shape in guesses)

    @contextmanager
    def catching(self, catch: Catch, models: Sequence[Any]) -> Iterator[None]:
        def predict(model: Any, x: Any, *_: Any, **__: Any) -> Any:
            # The real one spends a tenth of a second on tracing, and would show us no numbers.
            rows = np.asarray(x)
            rows = rows.astype(model.compute_dtype) if rows.dtype.kind == "f" else rows
            return keras.tree.map_structure(np.array, model(tf.constant(rows), training=False))

        with ExitStack() as stack:
            for model in models:
                stack.enter_context(_kept(model))
            stack.enter_context(quiet())
            for name in ("predict", "predict_on_batch"):
                stack.enter_context(patched(keras.Model, name, predict))
            stack.enter_context(patched(self, "_catch", catch))
            yield

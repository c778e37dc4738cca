"""scikit-learn's perceptrons, linear models and Boltzmann machines, alone or wrapped; and its scalers.

Classes are told by name, so that this imports nothing that the student has not.
"""

import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import numpy as np

from grader.evidence import Sample
from grader.worker.adapters.base import (
    Adapter,
    Catch,
    Reading,
    Shape,
    Tensor,
    UnsupportedError,
    as_array,
    checksum,
    patched,
    sample_rows,
)
from grader.worker.adapters.graph import Graph, Ref
from grader.worker.adapters.plain import activate

_MLP, _RBM = "BaseMultilayerPerceptron", "BernoulliRBM"
_LINEAR = {"LinearClassifierMixin", "LinearModel", "BaseSGDRegressor"}
_WRAPPERS = {"Pipeline", "BaseSearchCV", "TransformedTargetRegressor"}
_SCALERS = {"StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler"}
_ANSWERING = ("predict", "predict_proba", "predict_log_proba", "decision_function")
_WATCHED = {
    "sklearn.neural_network": ("MLPClassifier", "MLPRegressor"),
    "sklearn.linear_model": ("Perceptron", "SGDClassifier", "SGDRegressor", "LogisticRegression"),
    "sklearn.pipeline": ("Pipeline",),
}


@cache
def _lineage(kind: type) -> frozenset[str]:
    return frozenset(base.__name__ for base in kind.__mro__ if base.__module__.startswith("sklearn."))


def _is(model: object, *names: str) -> bool:
    kind: type = type(model)
    return not _lineage(kind).isdisjoint(names)


def _unwrap(model: Any) -> tuple[list[Any], list[Any]]:
    """The estimators that a row goes through, and the transformers that are undone on the answer."""
    if _is(model, "BaseSearchCV"):
        return _unwrap(model.best_estimator_) if hasattr(model, "best_estimator_") else ([None], [])
    if _is(model, "TransformedTargetRegressor"):
        steps, undone = _unwrap(getattr(model, "regressor_", None))
        return steps, [*undone, getattr(model, "transformer_", None)]
    if _is(model, "Pipeline"):
        parts = [_unwrap(step) for _, step in model.steps if step is not None and not isinstance(step, str)]
        return [step for steps, _ in parts for step in steps], parts[-1][1]
    return [model], []


def _weights(step: Any) -> list[Any]:
    names = ("coef_", "intercept_", "components_", "intercept_hidden_", "scale_", "mean_")
    found = [*getattr(step, "coefs_", ()), *getattr(step, "intercepts_", ())]
    return found + [vars(step)[name] for name in names if getattr(step, "__dict__", {}).get(name) is not None]


def is_linear(model: object) -> bool:
    """People fit these beside their network, to compare."""
    return _is(_unwrap(model)[0][-1], *_LINEAR)


def is_scaler(kind: type) -> bool:
    return not _SCALERS.isdisjoint(_lineage(kind))


def scaling(scaler: Any) -> tuple[Tensor, Tensor] | None:
    """`(scale, shift)` of a fitted scaler."""
    if not hasattr(scaler, "scale_"):
        return None
    if _is(scaler, "MinMaxScaler"):
        return np.array(scaler.scale_, float), np.array(scaler.min_, float)
    ones = np.ones(scaler.n_features_in_)
    scale = ones if scaler.scale_ is None else ones / scaler.scale_
    centre = scaler.mean_ if getattr(scaler, "with_mean", False) else getattr(scaler, "center_", None)
    return scale, 0 * ones if centre is None else -centre * scale


def _table(step: Any, rows: Tensor) -> Any:
    names = getattr(step, "feature_names_in_", None)
    return rows if names is None else sys.modules["pandas"].DataFrame(rows, columns=names)


def _affine(step: Any, width: int) -> tuple[Tensor, Tensor]:
    """`(matrix, shift)` of any other linear transformer, such as PCA, from what it does to unit rows."""
    trial = sample_rows((width,)) * 8 - 4
    done = as_array(step.transform(_table(step, np.vstack([np.zeros(width), np.eye(width), trial])))).astype(
        float
    )
    shift, matrix = done[0], done[1 : width + 1] - done[0]
    if not np.allclose(trial @ matrix + shift, done[width + 1 :], atol=1e-5):
        raise UnsupportedError(type(step).__name__)
    return matrix, shift


def _logarithm(step: Any) -> float | None:
    """What a `FunctionTransformer` adds before it takes the logarithm."""
    return {np.log: 0.0, np.log1p: 1.0}.get(getattr(step, "func", None))  # type: ignore[arg-type]


class _Chain:
    def __init__(self, width: int) -> None:
        self.graph = Graph((width,))
        self.x = self.graph.input
        # A linear transformer is folded into the layer after it: it is preparation, not a hidden layer.
        self.folded: tuple[Tensor, Tensor] | None = None

    def transform(self, step: Any) -> None:
        scaled = scaling(step) if is_scaler(type(step)) else None
        if scaled is not None and self.folded is None:
            self.x = self.graph.scale(self.x, *scaled)
            if getattr(step, "clip", False):
                low, high = getattr(step, "feature_range", (-1, 1))
                self.x = self.graph.add("Clip", self.x, min=float(low), max=float(high))
        elif (added := _logarithm(step)) is not None and self.folded is None:
            self.x = self.graph.add("Log", self.graph.scale(self.x, 1, added))
        elif _is(step, _RBM):
            self.layer(step.components_.T, step.intercept_hidden_, "sigmoid")
        else:
            self.folded = self._fold(*_affine(step, len(self.folded[1]) if self.folded else self.x.size))

    def _fold(self, matrix: Tensor, shift: Tensor) -> tuple[Tensor, Tensor]:
        return (self.folded[0] @ matrix, self.folded[1] @ matrix + shift) if self.folded else (matrix, shift)

    def layer(self, weights: Tensor, bias: Any, activation: str) -> None:
        dense = self.graph.dense(self.x, *self._fold(weights, np.broadcast_to(bias, weights.shape[1])))
        self.x, self.folded = activate(self.graph, dense, activation), None

    def undo(self, step: Any) -> Ref:
        if (added := _logarithm(step)) is not None:
            return self.graph.scale(self.graph.add("Exp", self.x), 1, -added)
        matrix, shift = _affine(step, self.x.size)
        return self.graph.scale(self.x, 1 / matrix.diagonal(), -shift / matrix.diagonal())


def _name(label: Any) -> str:
    return str(int(label)) if isinstance(label, float | np.floating) and label == int(label) else str(label)


def _last_layers(chain: _Chain, last: Any) -> str:
    """Adds them, and returns the method whose results they give."""
    if _is(last, _MLP):
        activations = [last.activation] * (len(last.coefs_) - 1) + [last.out_activation_]
        for layer in zip(last.coefs_, last.intercepts_, activations, strict=True):
            chain.layer(*layer)
        return "predict_proba" if _is(last, "ClassifierMixin") else "predict"
    weights = np.atleast_2d(as_array(last.coef_)).T
    classifier = _is(last, "ClassifierMixin")
    # One score for two classes is read, like any one output, against a half.
    chain.layer(weights, last.intercept_, "sigmoid" if classifier and weights.shape[1] == 1 else "linear")
    return "decision_function" if classifier else "predict"


class Scikit(Adapter):
    framework = "scikit-learn"

    def knows(self, kind: type) -> bool:
        return not _lineage(kind).isdisjoint({_MLP, _RBM, *_LINEAR, *_WRAPPERS})

    def state(self, model: Any) -> Hashable | None:
        steps, undone = _unwrap(model)
        # A linear model behind polynomial features or a kernel is no network at all.
        linear = _is(steps[-1], *_LINEAR) and all(_is(step, _RBM, *_SCALERS) for step in steps[:-1])
        if not (linear or _is(steps[-1], _MLP, _RBM)) or not _weights(steps[-1]):
            return None
        return tuple(checksum(as_array(array)) for step in steps + undone for array in _weights(step))

    def layers(self, model: Any) -> Iterable[object]:
        return [step for step in _unwrap(model)[0] if step is not model]

    def read(self, model: Any, shapes: Sequence[Shape], method: str | None = None) -> Reading:
        (*first, last), undone = _unwrap(model)
        chain = _Chain(model.n_features_in_)
        for step in first:
            chain.transform(step)
        if _is(last, _RBM):
            chain.transform(last)
            for machine in reversed([step for step in (*first, last) if _is(step, _RBM)]):
                chain.layer(machine.components_, machine.intercept_visible_, "sigmoid")
            return Reading(chain.graph.finish([chain.x]), family="rbm")
        own = _last_layers(chain, last)
        for step in undone:
            chain.x = chain.undo(step)
        rows = sample_rows((model.n_features_in_,))
        left = as_array(getattr(model, own)(_table(model, rows))).reshape(len(rows), -1)[:, -chain.x.size :]
        if own == "decision_function" and chain.x.size == 1:
            left = 1 / (1 + np.exp(-left))
        several = getattr(getattr(last, "_label_binarizer", None), "y_type_", "").startswith("multilabel")
        classes = () if several else tuple(map(_name, getattr(last, "classes_", ())))
        return Reading(chain.graph.finish([chain.x]), Sample(entered=rows, left=left), classes=classes)

    @contextmanager
    def catching(self, catch: Catch, models: Sequence[Any]) -> Iterator[None]:
        def watch(original: Any) -> property:
            def bind(model: Any) -> Any:
                method = original.__get__(model, type(model))
                if self.state(model) is None:
                    return method
                return lambda X, **options: catch.around(model, X, lambda: method(X, **options))  # noqa: N803

            # A property, since `hasattr` must still tell which methods a pipeline has.
            return property(bind)

        kinds = [
            getattr(sys.modules[m], n) for m, names in _WATCHED.items() if m in sys.modules for n in names
        ]
        with ExitStack() as stack:
            for kind in kinds:
                for name in _ANSWERING:
                    if owner := next((base for base in kind.__mro__ if name in vars(base)), None):
                        stack.enter_context(patched(kind, name, watch(vars(owner)[name])))
            yield

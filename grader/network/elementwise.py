"""The operations that treat each number on its own."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensor = NDArray[Any]
Attrs = Mapping[str, Any]


def _sigmoid(x: Tensor) -> Tensor:
    return np.asarray(1 / (1 + np.exp(-x)))


def _erf(x: Tensor) -> Tensor:
    # Abramowitz and Stegun 7.1.26, good to 1.5e-7: importing SciPy would cost more than a whole replay.
    t = 1 / (1 + 0.3275911 * np.abs(x))
    series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))))
    return np.asarray(np.sign(x) * (1 - series * np.exp(-x * x)))


def _gelu(a: Attrs, x: Tensor) -> Tensor:
    if a.get("approximate") == "tanh":
        return np.asarray(x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))))
    return np.asarray(x / 2 * (1 + _erf(x / math.sqrt(2))))


def _elu(x: Tensor, alpha: float) -> Tensor:
    return np.where(x > 0, x, alpha * np.expm1(x))


def _plain(function: Callable[..., Any]) -> Callable[..., Tensor]:
    # The wrappers fix the number of arguments: NumPy would take one more as the place to write to.
    return lambda _, x: function(x)


def _pair(function: Callable[..., Any]) -> Callable[..., Tensor]:
    return lambda _, x, y: function(x, y).astype(x.dtype, copy=False)


ELEMENTWISE: dict[str, Callable[..., Tensor]] = {
    "Identity": lambda _, x: x,
    "Relu": lambda _, x: np.maximum(x, 0),
    "LeakyRelu": lambda a, x: np.where(x > 0, x, float(a.get("alpha", 0.01)) * x),
    "PRelu": lambda _, x, slope: np.where(x > 0, x, slope * x),
    "Elu": lambda a, x: _elu(x, float(a.get("alpha", 1))),
    "Selu": lambda _, x: 1.0507009873554805 * _elu(x, 1.6732632423543772),
    "Gelu": _gelu,
    # R's nnet rounds to 0 and 1 beyond a `cutoff`.
    "Sigmoid": lambda a, x: (
        np.where(abs(x) > a["cutoff"], x > 0, _sigmoid(x)) if "cutoff" in a else _sigmoid(x)
    ),
    "HardSigmoid": lambda a, x: np.clip(float(a.get("alpha", 0.2)) * x + float(a.get("beta", 0.5)), 0, 1),
    "HardSwish": lambda _, x: x * np.clip(x / 6 + 0.5, 0, 1),
    "Swish": lambda _, x: x * _sigmoid(x),
    "Mish": lambda _, x: x * np.tanh(np.logaddexp(x, 0)),
    "Softplus": lambda _, x: np.logaddexp(x, 0),
    "Softsign": lambda _, x: x / (1 + np.abs(x)),
    "Clip": lambda a, x: np.clip(x, float(a.get("min", -math.inf)), float(a.get("max", math.inf))),
    "Erf": _plain(_erf),
    "Tanh": _plain(np.tanh),
    "Atan": _plain(np.arctan),
    "Exp": _plain(np.exp),
    "Log": _plain(np.log),
    "Sqrt": _plain(np.sqrt),
    "Abs": _plain(np.abs),
    "Neg": _plain(np.negative),
    "Sign": _plain(np.sign),
    "Floor": _plain(np.floor),
    "Round": _plain(np.round),
    "Sin": _plain(np.sin),
    "Cos": _plain(np.cos),
    "Tan": _plain(np.tan),
    "Add": _pair(np.add),
    "Sub": _pair(np.subtract),
    "Mul": _pair(np.multiply),
    "Div": _pair(np.divide),
    "Pow": _pair(np.power),
    "Mod": _pair(np.mod),
    "Max": _pair(np.maximum),
    "Min": _pair(np.minimum),
    "Equal": _pair(np.equal),
    "Greater": _pair(np.greater),
    "GreaterOrEqual": _pair(np.greater_equal),
    "Less": _pair(np.less),
    "LessOrEqual": _pair(np.less_equal),
    "Where": lambda _, condition, x, y: np.asarray(np.where(condition != 0, x, y)),
}

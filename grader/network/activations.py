"""Names an activation, and tells one from a formula, by the curve that it draws.

Students write activations by hand (`1 / (1 + exp(-x))`, `exp(-x**2)`), and frameworks split their own into
arithmetic, so the operations' names do not say what the function is.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from grader.network.elementwise import ELEMENTWISE, Tensor

_HALF = np.geomspace(1e-4, 1e6, 400)
GRID = np.concatenate([-_HALF[::-1], [0], _HALF])
_NEAR = np.abs(GRID) < 8
_NAMES = {
    "Relu": "relu",
    "Sigmoid": "sigmoid",
    "Tanh": "tanh",
    "LeakyRelu": "leaky-relu",
    "PRelu": "leaky-relu",
    "Elu": "elu",
    "Selu": "selu",
    "Gelu": "gelu",
    "Swish": "silu",
    "Mish": "mish",
    "Softplus": "softplus",
    "Softsign": "softsign",
    "HardSigmoid": "hard-sigmoid",
    "HardSwish": "hard-swish",
    "Atan": "arctan",
}


@dataclass(frozen=True)
class Curve:
    name: str
    bounded: bool
    turns: int
    """How often it changes from rising to falling or back."""
    steep: bool
    """Whether it outgrows every straight line."""


@cache
def _known() -> dict[str, Tensor]:
    usual = {"HardSigmoid": {"alpha": 1 / 6}}
    return {
        name: ELEMENTWISE[op](usual.get(op, {}), GRID[_NEAR]) for op, name in _NAMES.items() if op != "PRelu"
    }


def _drawn_name(y: Tensor, bounded: bool, turns: int) -> str:
    near = y[_NEAR]
    for name, known in _known().items():
        if np.allclose(near, known, atol=2e-3):
            return name
    if bounded and turns == 1 and np.isclose(y[0], y[-1], atol=1e-6):
        return "gaussian" if y.max() - y[0] > y[0] - y.min() else "complementary-gaussian"
    if bounded and turns == 0:
        return "step" if len(np.unique(y)) <= 3 else "sigmoid" if y.min() >= 0 else "tanh"
    return "custom"


def curve(y: Tensor, bends: list[str]) -> Curve:
    """`y` is the function on `GRID`, and `bends` are its operations other than scaling and shifting."""
    if not bends:
        return Curve("linear", bounded=False, turns=0, steep=False)
    x, finite = GRID[np.isfinite(y)], y[np.isfinite(y)]
    if len(finite) < 2:
        return Curve("custom", bounded=False, turns=0, steep=True)
    rises = np.diff(finite)
    signs = np.sign(rises[np.abs(rises) > 1e-6 * np.maximum(np.abs(finite[1:]), 1e-3)])
    turns = int((signs[1:] != signs[:-1]).sum())
    inner, outer = (np.abs(finite[np.abs(x) <= limit]).max(initial=1e-30) for limit in (1e4, 1e6))
    steep = bool(np.isinf(y[GRID != 0]).any() and outer > 1e30) or bool(outer > 500 * inner)
    bounded = not steep and bool(outer < 1.2 * inner)
    if len(bends) == 1 and bends[0] in _NAMES:
        return Curve(_NAMES[bends[0]], bounded, turns, steep=False)
    return Curve(_drawn_name(y, bounded, turns), bounded, turns, steep)

"""A network as stages: runs of elementwise operations on one value become one function."""

from dataclasses import dataclass

import numpy as np

from grader.network.activations import GRID, Curve, curve
from grader.network.elementwise import ELEMENTWISE, Tensor
from grader.network.format import Network, Op
from grader.network.kernels import WEIGHTS
from grader.network.plan import Plan, plan

_UNITS = 4
"""Where constants differ from unit to unit, the curve is drawn for this many."""


@dataclass(frozen=True)
class Stage:
    op: Op
    """For a function, its last operation."""
    sources: tuple[str, ...]
    curve: Curve | None = None
    """Set for a function of one value."""
    bends: tuple[str, ...] = ()
    """A function's operations, but for those that only scale and shift."""
    gain: float = 1
    """For a linear function, the most that it multiplies by."""
    weighted: bool = False


@dataclass(frozen=True)
class Flow:
    network: Network
    plan: Plan
    stages: tuple[Stage, ...]
    """Those that reach an output, in running order."""


@dataclass(frozen=True)
class _Function:
    source: str
    drawn: Tensor
    bends: dict[str, str]


def _bends(op: Op, computed: list[str]) -> bool:
    if op.op in ("Identity", "Neg", "Add", "Sub"):
        return False
    return not (len(computed) == 1 and (op.op == "Mul" or (op.op == "Div" and op.inputs[0] in computed)))


def _extremes(constant: Tensor) -> Tensor:
    flat = constant.ravel()
    picks = [0, flat.size // 2, flat.size - 1, int(np.abs(flat).argmax())]
    return np.asarray(flat[picks], float)[:, None]


def _extend(op: Op, steps: Plan, functions: dict[str, _Function]) -> _Function | None:
    computed = steps.computed(op)
    start = np.broadcast_to(GRID, (_UNITS, len(GRID)))
    parts = {name: functions.get(name) or _Function(name, start, {}) for name in computed}
    sources = {part.source for part in parts.values()}
    if op.op not in ELEMENTWISE or len(sources) != 1:
        return None
    inputs = [parts[n].drawn if n in parts else _extremes(steps.constants[n]) for n in op.inputs]
    bends = {name: kind for part in parts.values() for name, kind in part.bends.items()}
    if _bends(op, computed):
        bends[op.outputs[0]] = op.op
    return _Function(sources.pop(), ELEMENTWISE[op.op](op.attrs, *inputs), bends)


def _function_stage(op: Op, function: _Function) -> Stage:
    bends = list(function.bends.values())
    curves = (
        [curve(drawn, bends) for drawn in np.unique(function.drawn, axis=0)] if bends else [curve(GRID, [])]
    )
    worst = max(curves, key=lambda c: (c.turns, c.steep, not c.bounded))
    spans = np.abs(function.drawn - function.drawn[:, [len(GRID) // 2]])
    gain = float(np.nan_to_num(spans, nan=np.inf).max())
    return Stage(op, (function.source,), worst, tuple(bends), gain if bends else gain / GRID[-1])


@np.errstate(all="ignore")
def flow(network: Network) -> Flow:
    """Raises `ReplayError` for a network that is malformed or too large."""
    steps = plan(network)
    functions: dict[str, _Function] = {}
    for op in steps.ops:
        if function := _extend(op, steps, functions):
            functions[op.outputs[0]] = function
    needed, stages = set(network.outputs), []
    for op in reversed(steps.ops):
        if not needed.intersection(op.outputs):
            continue
        if op.outputs[0] in functions:
            stage = _function_stage(op, functions[op.outputs[0]])
        else:
            table = op.op == "Gather" and op.inputs[0] in steps.constants
            stage = Stage(op, tuple(steps.computed(op)), weighted=table or op.op in WEIGHTS)
        stages.append(stage)
        needed.update(stage.sources)
    return Flow(network, steps, tuple(reversed(stages)))

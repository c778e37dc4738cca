"""Tells a network from a formula, a table or a neighbour search that is dressed as one.

The input may be scaled, selected and pooled. Everything else must come after a weighted layer,
and be a layer, an activation, a sum or a gate.
"""

from dataclasses import dataclass

from grader.message import Message, msg
from grader.network.flow import Flow, Stage

_MOVES = {"Reshape", "Transpose", "Concat", "Gather", "Identity"}
_PERIODIC = {"Sin", "Cos", "Tan", "Mod"}
_PREPARES = {"Clip", "Greater", "GreaterOrEqual", "Sqrt"}
"""What people do to a picture or a table. To a single number, they would be hand-made features."""
_NOISE = "RandomNormalLike"
_MAX_BENDS = 6
_FAINT = 1.001e-3


@dataclass(frozen=True)
class _Past:
    """How a value came about."""

    learnt: bool = False
    """Through a weighted layer."""
    untouched: bool = False
    """The input's own numbers, only moved about."""
    bounded: bool = False
    shares: bool = False
    """A softmax's output."""
    steep: bool = False
    faint: bool = False
    """A network's output, multiplied by next to nothing."""
    mask: bool = False
    noise: bool = False
    """A random draw, which replay makes zero."""


def _function_objection(stage: Stage, past: _Past, wide: bool) -> Message | None:
    assert stage.curve is not None
    if periodic := _PERIODIC.intersection(stage.bends):
        return msg(
            "The model computes {name} itself, which is not a usual activation. "
            "Leave the function to the weights.",
            name=min(periodic).lower(),
        )
    if past.learnt and stage.gain == 0:
        return msg("The network's output is multiplied by zero, so the answer does not come from it.")
    if not past.learnt and stage.bends:
        if len(stage.bends) == 1 and (stage.bends[0] == "Log" or (wide and stage.bends[0] in _PREPARES)):
            return None
        return msg(
            "The model applies a formula ({name}) to its input before any layer with weights. "
            "Only scaling may come first.",
            name=", ".join(list(dict.fromkeys(stage.bends))[:5]).lower(),
        )
    # A lone exponential may undo a logarithm at the output; `steep` keeps it from going any further.
    if stage.curve.turns > 1 or len(stage.bends) > _MAX_BENDS or (stage.curve.steep and stage.curve.turns):
        return _formula()
    return None


def _formula() -> Message:
    return msg(
        "The model computes a polynomial or another formula of its own between its layers. "
        "Use a usual activation, such as tanh, sigmoid or ReLU."
    )


def _neighbours() -> Message:
    return msg(
        "The model compares its input with stored rows, as a search for nearest neighbours does. "
        "This task asks for layers of weights and activations."
    )


def _table() -> Message:
    return msg("The model looks its answer up in a table instead of computing it with layers of weights.")


class _Judge:
    def __init__(self, flow: Flow, distances: bool) -> None:
        self.flow, self.distances = flow, distances
        self.wide = flow.plan.size(flow.network.input) > 1
        self.pasts = {flow.network.input: _Past(untouched=True)}

    def objection(self, stage: Stage) -> Message | None:
        kind, pasts = stage.op.op, [self.pasts[name] for name in stage.sources]
        if (kind == "OneHot" or (kind == "Gather" and stage.weighted)) and not pasts[0].untouched:
            return None if self.distances and pasts[0].learnt else _table()
        if len(pasts) > 1 and any(p.faint for p in pasts) and not all(p.faint for p in pasts):
            return msg("The network's output is scaled down to nearly nothing and added to something else.")
        if stage.curve is not None:
            if self._masks(stage) or (self.distances and stage.gain and not _PERIODIC & {*stage.bends}):
                return None
            return _function_objection(stage, pasts[0], self.wide)
        return None if self.distances else self._mixing_objection(stage, pasts)

    def _masks(self, stage: Stage) -> bool:
        """Whether it only finds the padding among word numbers."""
        return stage.bends == ("Equal",) and self.wide and self.pasts[stage.sources[0]].untouched

    def _mixing_objection(self, stage: Stage, pasts: list[_Past]) -> Message | None:
        kind = stage.op.op
        if kind == "CDist" or (stage.weighted and pasts[0].shares):
            return _neighbours()
        if (
            (kind in _MOVES and not stage.weighted)
            or kind == _NOISE
            or (kind == "Mul" and any(p.noise for p in pasts))
        ):
            return None
        if any(past.steep for past in pasts):
            return _formula()
        if kind in ("Softmax", "LogSoftmax", "ArgMax") and not pasts[0].learnt:
            return _neighbours()
        if kind in ("Mul", "MatMul"):
            return None if any(p.bounded or p.mask for p in pasts) or self._rescales(stage) else _formula()
        if kind == "Div":
            return None if self._rescales(stage) else _formula()
        if kind in ("Pow", "Mod") or (kind in ("Where", "Max", "Min") and not any(p.learnt for p in pasts)):
            return _formula()
        return None

    def _rescales(self, stage: Stage) -> bool:
        """Whether it multiplies or divides by one number taken from a window, such as its mean."""
        names = stage.sources[-1:] if stage.op.op == "Div" else stage.sources
        by = [name for name in names if not self.pasts[name].learnt and self.flow.plan.size(name) == 1]
        return self.wide and len(by) == 1

    def follow(self, stage: Stage) -> _Past:
        kind, pasts = stage.op.op, [self.pasts[name] for name in stage.sources]
        learnt = stage.weighted or any(past.learnt for past in pasts)
        if stage.weighted:
            return _Past(learnt, bounded=kind in ("LSTM", "GRU"), faint=pasts[0].faint and len(pasts) == 1)
        if stage.curve is not None and stage.bends:
            bounded = learnt and stage.curve.bounded
            steep = stage.curve.steep or pasts[0].steep
            return _Past(
                learnt, bounded=bounded, shares=pasts[0].shares, steep=steep, mask=self._masks(stage)
            )
        if kind in ("Softmax", "LogSoftmax"):
            return _Past(learnt, bounded=kind == "Softmax", shares=True)
        if stage.curve is None and kind not in _MOVES:
            return _Past(
                learnt, bounded=kind != "Div" and all(p.bounded for p in pasts), noise=kind == _NOISE
            )
        return _Past(
            learnt,
            untouched=all(p.untouched for p in pasts) and (stage.curve is None or kind == "Identity"),
            bounded=all(p.bounded for p in pasts),
            shares=any(p.shares for p in pasts),
            steep=any(p.steep for p in pasts),
            faint=all(p.faint for p in pasts) or (learnt and stage.gain <= _FAINT),
            mask=all(p.mask for p in pasts),
        )


def judge(flow: Flow, *, distances: bool) -> Message | None:
    walk = _Judge(flow, distances)
    for stage in flow.stages:
        if reason := walk.objection(stage):
            return reason
        walk.pasts |= dict.fromkeys(stage.op.outputs, walk.follow(stage))
    layers = [stage.op.op for stage in flow.stages if stage.weighted]
    if layers and set(layers) == {"Gather"}:
        return _table()
    if not walk.pasts[flow.network.outputs[0]].learnt:
        return msg("No layer with weights stands between the model's input and its output.")
    return None

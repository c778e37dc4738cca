"""Restricted Boltzmann machines as students give them, and a stack of them as one network."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from grader.evidence import Evidence, Fields, Items, Model, Numbers, Other, Snapshot, Value
from grader.network.format import Network, Op
from grader.tasks.parts import MOST_SNAPSHOTS, Parts
from grader.tasks.scaling import Rows

MOST_STACKS = 24
DEEPEST = 8


@dataclass(frozen=True)
class Machine:
    weights: Rows
    """`(visible, hidden)`."""
    visible_bias: Rows
    hidden_bias: Rows


Stack = tuple[Machine, ...]


def _machine(arrays: list[Rows], visible: int) -> Machine | None:
    """The weights may lie either way round, and the biases come in either order."""
    if len(arrays) != 3:
        return None
    weights, *biases = sorted(arrays, key=lambda array: sum(side > 1 for side in array.shape) < 2)
    below, above = sorted((bias.ravel() for bias in biases), key=lambda bias: len(bias) != visible)
    if weights.shape != (visible, len(above)):
        weights = weights.T
    fits = weights.size and weights.shape == (visible, len(above)) and len(below) == visible
    return Machine(weights, below, above) if fits else None


def _recorded(snapshot: Snapshot | None) -> list[list[Rows]]:
    """The arrays of a BernoulliRBM, or of each in a pipeline, recorded going up and coming back down."""
    if snapshot is None or snapshot.family != "rbm" or snapshot.network is None:
        return []
    ops, arrays = snapshot.network.ops, snapshot.network.arrays
    height = len(ops) // 4
    if [op.op for op in ops] != ["Gemm", "Sigmoid"] * 2 * height:
        return []
    layers = [[arrays[name] for name in op.inputs if name in arrays] for op in ops[::2]]
    return [[*down, *up[1:]] for up, down in zip(layers[:height], layers[::-1], strict=False)]


def _members(value: Value) -> tuple[Value, ...]:
    if isinstance(value, Fields):
        return tuple(value.fields.values())
    return value.items if isinstance(value, Items) else ()


def _listed(value: Value, evidence: Evidence) -> list[list[Rows]]:
    """The arrays of each machine in a value, the lowest first. What is no machine gives an empty list."""
    if isinstance(value, Model):
        return _recorded(evidence.snapshot(value.snapshot)) or [[]]
    members = _members(value)
    if all(isinstance(member, Numbers) for member in members):
        return [[member.array for member in members if isinstance(member, Numbers)]]
    return [arrays for member in members[:DEEPEST] for arrays in _listed(member, evidence)]


def marked(parts: Parts, visible: int) -> Stack:
    """Empty if nothing is marked that reads as machines, one on another."""
    stack = []
    for arrays in _listed(parts.marked["rbm"], parts.evidence)[:DEEPEST] if "rbm" in parts.marked else ():
        if (machine := _machine(arrays, visible)) is None:
            return ()
        stack.append(machine)
        visible = len(machine.hidden_bias)
    return tuple(stack)


def _chains(pool: list[list[Rows]], visible: int, height: int) -> Iterator[Stack]:
    for arrays in pool if height else ():
        if machine := _machine(arrays, visible):
            rest = [other for other in pool if other is not arrays]
            yield (machine,)
            yield from ((machine, *above) for above in _chains(rest, len(machine.hidden_bias), height - 1))


def found(parts: Parts, visible: int, *, several: bool) -> list[Stack]:
    """The run's machines over `visible` pixels: each alone, or every way to stack `several`."""
    recorded = [s for s in reversed(parts.evidence.snapshots) if s.family == "rbm"][:MOST_SNAPSHOTS]
    pool = [arrays for value in parts.found("rbm") for arrays in _listed(value, parts.evidence)]
    pool += [arrays for snapshot in recorded for arrays in _recorded(snapshot)]
    chains = _chains(pool, visible, DEEPEST if several else 1)
    return list(islice((stack for stack in chains if (len(stack) > 1) == several), MOST_STACKS))


def oversized(parts: Parts) -> str:
    """Why a machine of the run's did not reach us, if one did not."""

    def lost(value: Value) -> Iterator[str]:
        if isinstance(value, Other) and value.error.startswith("too many"):
            yield value.error
        for member in _members(value):
            yield from lost(member)

    values = [*parts.found("rbm"), *(value for name, value in parts.marked.items() if name == "rbm")]
    problems = [s.problem for s in parts.evidence.snapshots if s.framework == "scikit-learn" and s.problem]
    return next(iter([*(error for value in values for error in lost(value)), *problems]), "")


def unrolled(stack: Stack) -> Network:
    """The mean-field reconstruction: up through every machine, and back down."""
    arrays: dict[str, Rows] = {}
    for level, machine in enumerate(stack):
        parts = {"w": machine.weights, "up": machine.hidden_bias, "down": machine.visible_bias}
        arrays |= {f"{name}{level}": array.astype(np.float32, copy=False) for name, array in parts.items()}
    levels = range(len(stack))
    steps = [*(("up", level) for level in levels), *(("down", level) for level in reversed(levels))]
    values = ["x", *(f"a{n}" for n in range(len(steps)))]
    ops = []
    for (way, level), (before, after) in zip(steps, pairwise(values), strict=True):
        inputs = (before, f"w{level}", f"{way}{level}")
        ops.append(
            Op(op="Gemm", inputs=inputs, outputs=(f"{after}.sum",), attrs={"transB": int(way == "down")})
        )
        ops.append(Op(op="Sigmoid", inputs=(f"{after}.sum",), outputs=(after,)))
    return Network(shape=(len(stack[0].visible_bias),), ops=tuple(ops), outputs=(values[-1],), arrays=arrays)

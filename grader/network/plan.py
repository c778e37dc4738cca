"""Checks an untrusted network and bounds its cost, before any of its work is done."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from grader.base import MAX_AXES
from grader.message import Message, msg
from grader.network.elementwise import ELEMENTWISE, Tensor
from grader.network.format import MAX_OPS, MAX_WEIGHTS, Network, Op
from grader.network.kernels import KERNELS, WEIGHTS, apply
from grader.network.recurrent import GATES
from grader.network.spatial import Window

MAX_NUMBERS = 2**26
"""Held at once for one row."""
MAX_LINKS = 4 * MAX_OPS

# Work is counted in the multiply-adds of a large product of matrices. These are the prices, in that unit,
# of a number written to memory and of a turn of a loop in Python.
NUMBER, STEP = 100, 1_000_000

FAULTS = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, MemoryError)
"""What NumPy and the kernels raise when inputs, shapes or attributes do not fit."""


class ReplayError(Exception):
    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def malformed(detail: str) -> ReplayError:
    return ReplayError(msg("The recorded network is malformed ({detail}).", detail=detail[:200]))


def too_large() -> ReplayError:
    return ReplayError(msg("The network is too large for the grader to run. Use fewer or narrower layers."))


class Cost(NamedTuple):
    work: int = 0
    """For one row."""
    numbers: int = 0
    """Held at once for one row."""
    steps: int = 1
    """For one batch."""


@dataclass(frozen=True)
class Plan:
    ops: tuple[Op, ...]
    """Those that reach an output."""
    constants: dict[str, Tensor]
    """Each with its one lane."""
    shapes: dict[str, tuple[int, ...]]
    """Of every computed value and the input, for one row."""
    spent: tuple[tuple[str, ...], ...]
    """The values that nothing needs after each operation."""
    dtype: np.dtype[Any]
    cost: Cost

    def size(self, name: str) -> int:
        return math.prod(self.shapes[name])

    def computed(self, op: Op) -> list[str]:
        return [name for name in op.inputs if name in self.shapes]


def _check_names(network: Network) -> None:
    computed = {network.input}
    if network.input in network.arrays or "" in network.arrays or not network.input:
        raise malformed("a name is used twice")
    for op in network.ops:
        if op.op not in ELEMENTWISE and op.op not in KERNELS:
            raise malformed(f"unknown operation {op.op}")
        if any(name and name not in computed and name not in network.arrays for name in op.inputs):
            raise malformed(f"{op.op} reads a value that nothing has computed")
        reads = [name in computed for name in op.inputs]
        weights_computed = op.op in WEIGHTS and (not any(reads[:1]) or any(reads[1 : 1 + WEIGHTS[op.op]]))
        if not any(reads) or weights_computed or (op.op == "Gather" and all(reads)):
            raise malformed(f"{op.op} has constants and computed values in the wrong places")
        for name in op.outputs:
            if not name or name in computed or name in network.arrays:
                raise malformed("a name is used twice")
            computed.add(name)
    if not network.outputs or not computed.issuperset(network.outputs):
        raise malformed("an output is not computed from the input")


def _live(network: Network) -> tuple[tuple[Op, ...], tuple[tuple[str, ...], ...]]:
    needed, ops, spent = set(network.outputs), [], []
    for op in reversed(network.ops):
        if needed.intersection(op.outputs):
            ops.append(op)
            spent.append(tuple({*op.inputs, *op.outputs} - needed - {""}))
            needed.update(op.inputs)
    return tuple(reversed(ops)), tuple(reversed(spent))


def _cost(op: Op, inputs: list[Any], y: Tensor) -> Cost:
    """Beyond reading the inputs and writing the outputs."""
    x, size = inputs[0], math.prod(y.shape[1:])
    if op.op in ("Gemm", "MatMul", "CDist"):
        scratch = 4 * (size + math.prod(x.shape[1:])) if op.op == "CDist" else 0
        return Cost(size * x.shape[-1] * (1 if op.op == "Gemm" else 4), scratch)
    if op.op in GATES:
        gates = size * GATES[op.op]
        return Cost(gates * (x.shape[-1] + y.shape[-1] + 4 * NUMBER), 2 * gates, 5 * x.shape[2])
    if op.op not in ("Conv", "ConvTranspose", "MaxPool", "AveragePool"):
        return Cost()
    kernel: Any = inputs[1].shape[3:] if "Conv" in op.op else op.attrs["kernel_shape"]
    window = Window.read(op.attrs, x, kernel)
    taps, (batch, channels) = math.prod(window.kernel), x.shape[1:3]
    if op.op == "ConvTranspose":
        written = batch * math.prod(window.size) * y.shape[2] * taps
        return Cost(
            written * (channels + NUMBER), batch * y.shape[2] * window.spread(0) * window.spread(1), taps
        )
    padded = batch * channels * window.padded(0) * window.padded(1)
    if op.op == "Conv":
        return Cost(size * taps * inputs[1].shape[2], padded + size // y.shape[2] * taps * channels)
    return Cost(size * taps * NUMBER, padded, 2 * taps)


def _row_size(shape: tuple[int, ...]) -> int:
    if len(shape) > MAX_AXES or min(shape, default=1) < 1:
        raise malformed("a value is empty or has too many axes")
    if math.prod(shape) > MAX_NUMBERS:
        raise too_large()
    return math.prod(shape)


def _constants(network: Network, ops: tuple[Op, ...]) -> tuple[dict[str, Tensor], np.dtype[Any]]:
    used = {name: network.arrays[name] for op in ops for name in op.inputs if name in network.arrays}
    # Each use counts: one large array must not be worked through a thousand times.
    if sum(used[name].size for op in ops for name in op.inputs if name in used) > 4 * MAX_WEIGHTS:
        raise too_large()
    if any(array.size == 0 for array in used.values()):
        raise malformed("an array is empty")
    floats = [array for array in used.values() if array.dtype.kind == "f"]
    single = bool(floats) and max(floats, key=np.size).dtype.itemsize == 4
    dtype = np.dtype(np.float32 if single else np.float64)
    return {name: array.astype(dtype, copy=False)[None] for name, array in used.items()}, dtype


@np.errstate(all="ignore")
def plan(network: Network) -> Plan:
    """Raises `ReplayError`. Shapes come from a run on no rows at all, which allocates nothing."""
    links = len(network.outputs) + sum(len(op.inputs) + len(op.outputs) for op in network.ops[:MAX_OPS])
    if len(network.ops) > MAX_OPS or links > MAX_LINKS:
        raise too_large()
    _check_names(network)
    ops, spent = _live(network)
    constants, dtype = _constants(network, ops)
    shapes = {network.input: (1, *network.shape)}
    held = {network.input: _row_size(shapes[network.input])}
    values = constants | {network.input: np.empty((0, *shapes[network.input]), dtype)}
    work, numbers, steps = 0, held[network.input], 0
    for op, done in zip(ops, spent, strict=True):
        inputs = [values.get(name) for name in op.inputs]
        try:
            results = dict(zip(op.outputs, apply(op, inputs), strict=False))
            shapes |= {name: results[name].shape[1:] for name in op.outputs}
            held |= {name: _row_size(shapes[name]) for name in op.outputs}
            cost = _cost(op, inputs, results[op.outputs[0]])
        except FAULTS as error:
            raise malformed(f"{op.op}: {error}") from None
        values |= results
        work += cost.work + NUMBER * (cost.numbers + sum(held.get(n, 0) for n in op.inputs + op.outputs))
        numbers = max(numbers, sum(held.values()) + cost.numbers)
        steps += (
            cost.steps + sum(constants[n].size for n in op.inputs if n in constants) * NUMBER // STEP // 4
        )
        held = {name: size for name, size in held.items() if name not in done}
    if numbers > MAX_NUMBERS:
        raise too_large()
    return Plan(ops, constants, shapes, spent, dtype, Cost(work, numbers, steps))

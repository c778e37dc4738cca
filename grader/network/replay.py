"""Runs a recorded network on rows of our choice, with neither its framework nor the student's code."""

import math

import numpy as np
from numpy.typing import ArrayLike

from grader.evidence import Snapshot
from grader.message import Message, msg
from grader.network.elementwise import Tensor
from grader.network.format import Network
from grader.network.kernels import apply
from grader.network.plan import FAULTS, STEP, Plan, ReplayError, plan, too_large

__all__ = ["ReplayError", "disagreement", "replay"]

BATCH_NUMBERS = 2**22
MAX_WORK = 4 * 10**12
"""About a minute and a half of one core."""
MAX_OUTPUT = 2**28
TOLERANCE = 2e-3
"""Of a sample, as a share of its largest output: frameworks add rounded numbers in their own order."""


def _run(network: Network, steps: Plan, batch: Tensor) -> list[Tensor]:
    values = steps.constants | {network.input: batch.astype(steps.dtype, copy=False)}
    for op, spent in zip(steps.ops, steps.spent, strict=True):
        try:
            values.update(zip(op.outputs, apply(op, [values.get(name) for name in op.inputs]), strict=False))
        except FAULTS as error:
            detail = f"{op.op}: {error}"[:200]
            raise ReplayError(
                msg("The network cannot take these inputs ({detail}).", detail=detail)
            ) from None
        for name in spent:
            del values[name]
    return [values[name] for name in network.outputs]


def row_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    """A value's shape without its batch of one."""
    return shape[1:] if shape[:1] == (1,) else shape


@np.errstate(all="ignore")
def replay(network: Network, rows: ArrayLike) -> tuple[Tensor, ...]:
    """Each output for each row. A row may have any shape that holds as many numbers as the network takes."""
    steps, given = plan(network), np.atleast_1d(rows)
    count, takes, has = len(given), math.prod(network.shape), math.prod(given.shape[1:])
    if takes != has:
        raise ReplayError(
            msg("The network takes {takes} numbers a row, and the task has {has}.", takes=takes, has=has)
        )
    batch = max(1, BATCH_NUMBERS // steps.cost.numbers)
    work = count * steps.cost.work + math.ceil(count / batch) * steps.cost.steps * STEP
    if work > MAX_WORK or count * sum(map(steps.size, network.outputs)) > MAX_OUTPUT:
        raise too_large()
    given = given.reshape(count, 1, *network.shape)
    outputs = tuple(
        np.empty((count, *row_shape(steps.shapes[name])), steps.dtype) for name in network.outputs
    )
    for start in range(0, count, batch):
        for output, part in zip(outputs, _run(network, steps, given[start : start + batch]), strict=True):
            output[start : start + batch] = part.reshape(len(part), *output.shape[1:])
    return outputs


@np.errstate(all="ignore")
def disagreement(snapshot: Snapshot) -> Message | None:
    """Why replay cannot stand for the model, if it cannot."""
    if snapshot.network is None:
        return msg("The grader could not read the model ({problem}).", problem=snapshot.problem[:300])
    try:
        if snapshot.sample is None:
            plan(snapshot.network)
            return None
        ours = replay(snapshot.network, snapshot.sample.entered)[0].astype(float).ravel()
    except ReplayError as error:
        return error.message
    theirs = snapshot.sample.left.astype(float).ravel()
    scale = np.abs(theirs[np.isfinite(theirs)]).max(initial=0)
    if ours.size == theirs.size > 0 and np.allclose(
        ours, theirs, 0, TOLERANCE * scale + 1e-6, equal_nan=True
    ):
        return None
    return msg(
        "The model's own outputs differ from those of its recorded layers. This happens when it computes "
        "outside its framework (NumPy inside `forward`), branches on its input, or mixes the rows of a batch."
    )

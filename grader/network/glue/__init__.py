"""Rebuilds what an `answer` function does around its network, so that replay can stand for the function.

The function was called on public probes, and the worker caught what entered the network. Each line is drawn
through two probes; all the others, and the answers to all of them, must then come out of our own replay.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from grader.evidence import Evidence, Function, Numbers, Pass, Snapshot, Words
from grader.message import Message, msg
from grader.network.compose import chain
from grader.network.elementwise import Tensor
from grader.network.format import Network
from grader.network.glue.columns import Mapping, close
from grader.network.glue.inputs import fit_inputs
from grader.network.glue.outputs import Decoder, fit_forecast, fit_outputs
from grader.network.replay import ReplayError, disagreement, replay

__all__ = ["Glued", "fit"]

_MOST_PASSES, _MOST_SCALERS, _MOST_ANSWERS = 8, 20, 2**22


def _flat(rows: ArrayLike) -> Tensor:
    array = np.atleast_1d(np.asarray(rows, float))
    return array.reshape(len(array), math.prod(array.shape[1:]))


@dataclass(frozen=True)
class Glued:
    snapshot: Snapshot
    """For networks that the function calls one after another, their chain."""
    _network: Network
    _encode: Mapping
    _decode: Decoder
    _answer_shape: tuple[int, ...]

    @np.errstate(all="ignore")
    def into(self, rows: ArrayLike) -> Tensor:
        """What enters the network, in its own shape."""
        return self._encode(_flat(rows)).reshape(-1, *self._network.shape)

    @np.errstate(all="ignore")
    def __call__(self, rows: ArrayLike) -> Tensor:
        """The function's answers, numbers or names. Raises `ReplayError`."""
        left = _flat(replay(self._network, self.into(rows))[0])
        return self._decode(left, _flat(rows)).reshape(len(left), *self._answer_shape)

    def blinded(self, rows: ArrayLike) -> "Glued":
        """The same function, with a network that always sees the mean of what `rows` would show it."""
        usual = self._encode(_flat(rows)).mean(0)
        return replace(self, _encode=lambda rows: np.tile(usual, (len(rows), 1)))


def _entered(passed: Pass, network: Network, count: int) -> Tensor | None:
    entered = passed.sample.entered
    return (
        entered.astype(float).reshape(count, -1)
        if 0 < entered.size == count * math.prod(network.shape)
        else None
    )


def _chained(found: list[tuple[Snapshot, Network, Tensor]]) -> tuple[Snapshot, Network, Tensor] | None:
    """One network of them all, if each takes the last one's output, at most through an activation."""
    _, network, entered = found[0]
    for _, following, wanted in found[1:]:
        for between in ("Identity", "Relu", "Sigmoid", "Tanh"):
            joined = chain(network, following, between)
            link = _flat(replay(joined.model_copy(update={"outputs": ("link",)}), entered)[0])
            if link.shape == wanted.shape and close(link, wanted, np.asarray(np.ptp(wanted))).all():
                network = joined
                break
        else:
            return None
    name = " + ".join(snapshot.name for snapshot, _, _ in found)
    return (
        found[-1][0].model_copy(update={"name": name, "network": network, "sample": None}),
        network,
        entered,
    )


def _candidates(
    function: Function, evidence: Evidence, count: int
) -> Iterator[tuple[Snapshot, Network, Tensor] | Message]:
    found = []
    for passed in function.passes[:_MOST_PASSES]:
        snapshot = evidence.snapshot(passed.snapshot)
        if snapshot is None:
            continue
        if problem := disagreement(snapshot):
            yield problem
        elif snapshot.network and (entered := _entered(passed, snapshot.network, count)) is not None:
            found.append((snapshot, snapshot.network, entered))
        else:
            yield msg(
                "The function does not give its network `{name}` one row for each input row.",
                name=snapshot.name,
            )
    if len(found) > 1 and (whole := _chained(found)):
        yield whole
    yield from found


def _answers(function: Function, count: int) -> Tensor | None:
    if isinstance(function.answers, Words):
        answers = np.array([word[:100] for word in function.answers.words[: count + 1]], str)
    elif isinstance(function.answers, Numbers):
        answers = function.answers.array.astype(float)
    else:
        return None
    return answers if answers.shape[:1] == (count,) and 0 < answers.size <= _MOST_ANSWERS else None


def _glue(
    probes: Tensor,
    answers: Tensor,
    candidate: tuple[Snapshot, Network, Tensor],
    evidence: Evidence,
    forecast: bool,
) -> Glued | Message:
    snapshot, network, entered = candidate
    encode = fit_inputs(probes, entered, evidence.scalers[-_MOST_SCALERS:], forecast)
    if encode is None:
        return msg(
            "What the function gives its network `{name}` is not the raw input, scaled column by column. "
            "Other preparation, such as features made by hand, needs the teacher's eye.",
            name=snapshot.name,
        )
    left, table = _flat(replay(network, encode(probes))[0]), answers.reshape(len(answers), -1)
    if not np.isfinite(left).all() and table.dtype.kind == "f" and not np.isfinite(table).all():
        return Glued(
            snapshot,
            network,
            encode,
            lambda out, _: np.full((len(out), table.shape[1]), np.nan),
            answers.shape[1:],
        )
    if forecast and table.dtype.kind == "f":
        decode = fit_forecast(left, table, probes, entered.shape[1])
    else:
        decode = fit_outputs(left, table, snapshot.classes)
    if decode is None:
        return msg(
            "The function's answers are not the outputs of its network `{name}`, "
            "scaled or turned into classes. Something else has a part in them.",
            name=snapshot.name,
        )
    return Glued(snapshot, network, encode, decode, answers.shape[1:])


@np.errstate(all="ignore")
def fit(
    probes: ArrayLike, function: Function, evidence: Evidence, *, forecast: bool = False
) -> Glued | Message:
    """The function as our own glue around a replayed network, or why it cannot be."""
    rows = _flat(probes)
    if function.error:
        return msg("The function failed on raw rows ({error}).", error=function.error[:300])
    answers = _answers(function, len(rows))
    if answers is None:
        return msg("The function does not return one answer for each row.")
    reasons = []
    try:
        for candidate in _candidates(function, evidence, len(rows)):
            found = (
                candidate
                if isinstance(candidate, Message)
                else _glue(rows, answers, candidate, evidence, forecast)
            )
            if isinstance(found, Glued):
                return found
            reasons.append(found)
    except ReplayError as error:
        reasons.append(error.message)
    if reasons:
        return reasons[0]
    return msg(
        "The function calls no network that the grader knows. For one written in NumPy, mark `{example}`.",
        example='{"layers": [(weights, bias, "tanh"), ...], "predict": function}',
    )

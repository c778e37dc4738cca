"""An encoder and a decoder, out of a whole autoencoder or out of two models."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from grader.evidence import Snapshot
from grader.network.format import Network
from grader.network.kernels import WEIGHTS
from grader.network.plan import plan
from grader.network.replay import ReplayError, replay, row_shape
from grader.tasks.scaling import Rows, flat


@dataclass(frozen=True)
class Half:
    snapshot: Snapshot
    network: Network
    """With one output."""
    width: int
    """Of the code."""
    start: int = 0
    """Where the code begins in an output that holds the means and the spreads side by side."""

    @property
    def doubled(self) -> bool:
        """Whether the output holds the means and the spreads side by side."""
        return plan(self.network).size(self.network.outputs[0]) == 2 * self.width

    def encode(self, rows: Rows) -> Rows:
        return flat(replay(self.network, rows)[0])[:, self.start : self.start + self.width]

    def decode(self, codes: Rows) -> Rows:
        return flat(replay(self.network, codes)[0])


def _ending(network: Network, output: str) -> Network:
    return network.model_copy(update={"outputs": (output,)})


def _cut(snapshot: Snapshot, network: Network) -> tuple[Half, Half] | None:
    """At the narrowest value that everything passes through, after any activation or sampling of it."""
    steps = plan(network)
    alive, code, place, settled = {network.input}, network.input, 0, True
    for index, (op, spent) in enumerate(zip(steps.ops, steps.spent, strict=True), 1):
        alive = (alive | set(op.outputs)) - set(spent)
        settled = settled or op.op in WEIGHTS
        if len(alive) == 1:
            (name,) = alive
            if steps.size(name) < steps.size(code) or (steps.size(name) == steps.size(code) and not settled):
                code, place, settled = name, index, False
    if code == network.input:
        return None
    after = {"input": code, "shape": row_shape(steps.shapes[code]), "ops": steps.ops[place:]}
    width = steps.size(code)
    return Half(snapshot, _ending(network, code), width), Half(
        snapshot, network.model_copy(update=after), width
    )


@dataclass(frozen=True)
class Halves:
    encoders: list[Half]
    decoders: list[Half]


def halves(snapshot: Snapshot, pixels: int) -> Halves:
    """All that one model can be. Raises `ReplayError`."""
    network = snapshot.network
    assert network is not None
    steps, takes, found = plan(network), math.prod(network.shape), Halves([], [])
    for output in dict.fromkeys(network.outputs[:4]):
        single, gives = _ending(network, output), steps.size(output)
        if takes == gives == pixels:
            if cut := _cut(snapshot, single):
                return Halves([cut[0]], [cut[1]])
        elif takes == pixels:
            found.encoders.append(Half(snapshot, single, gives))
            if gives % 2 == 0:
                found.encoders.extend(Half(snapshot, single, gives // 2, start) for start in (0, gives // 2))
        elif gives == pixels:
            found.decoders.append(Half(snapshot, single, takes))
    return found


def pairs(encoders: list[Half], decoders: list[Half]) -> list[tuple[Half, Half]]:
    """Those of one width, the ones that were taken at the same moment first."""
    fitting = [(e, d) for e in encoders for d in decoders if e.width == d.width]
    return sorted(fitting, key=lambda pair: pair[0].snapshot.cell != pair[1].snapshot.cell)


def sampled_widths(snapshots: Iterable[Snapshot], pixels: int) -> set[int]:
    """The widths of code for which some model draws noise, or gives a spread beside the mean."""
    widths = set()
    for network in (snapshot.network for snapshot in snapshots if snapshot.network):
        with suppress(ReplayError):
            steps = plan(network)
            widths |= {steps.size(op.outputs[0]) for op in steps.ops if op.op == "RandomNormalLike"}
            if math.prod(network.shape) == pixels:
                sizes = [steps.size(name) for name in dict.fromkeys(network.outputs)]
                widths |= {size for size in sizes if sizes.count(size) > 1}
    return widths

"""A network from left to right: a column per depth, parallel blocks one above another, skips as arcs."""

from dataclasses import dataclass
from typing import Literal

from grader.i18n import _
from grader.network.structure import Layer, Structure

COLUMN, ROW, MARGIN, SKIP_ROOM = 118, 196, 62, 30
NEURONS, SPACING, RADIUS = 6, 21, 7
REACH = SPACING * NEURONS / 2 + RADIUS
"""From a block's centre to its top."""
MOST_LAYERS = 60


@dataclass(frozen=True)
class Block:
    x: float
    y: float
    look: Literal["neurons", "maps", "cell"]
    role: Literal["input", "hidden", "output"]
    units: int
    lines: tuple[str, str, str]
    """Its size, kind and activation."""

    @property
    def neurons(self) -> list[float]:
        """The heights of those drawn; a wide layer leaves its middle for an ellipsis."""
        slots = min(self.units, NEURONS + 1)
        heights = [self.y + (slot - (slots - 1) / 2) * SPACING for slot in range(slots)]
        return [y for y in heights if self.units == slots or y != self.y]

    def ports(self, side: int) -> list[tuple[float, float]]:
        if self.look == "neurons":
            return [(self.x + side * RADIUS, y) for y in self.neurons]
        return [(self.x + side * 28, self.y)]

    @property
    def top(self) -> float:
        return min(self.neurons, default=self.y) - RADIUS if self.look == "neurons" else self.y - 34


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    blocks: list[Block]
    wires: list[tuple[bool, str]]
    """Whether it is a mesh between neurons, and its path."""
    skips: list[str]


def _size(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) or "1"


def _kind(layer: Layer) -> str:
    names = {
        "dense": _("dense"),
        "conv": _("convolution"),
        "deconv": _("deconvolution"),
        "pool": _("pooling"),
        "embedding": _("embedding"),
        "distance": _("distances"),
    }
    return names.get(layer.kind, layer.kind.upper())


def _block(layer: Layer, x: float, y: float, *, last: bool) -> Block:
    role: Literal["hidden", "output"] = "output" if last else "hidden"
    activation = "" if layer.activation == "linear" and layer.kind != "dense" else layer.activation
    words = _kind(layer), activation.replace("complementary-", "1 − ")
    if layer.kind in ("conv", "deconv", "pool"):
        return Block(x, y, "maps", role, layer.width, (_size(layer.shape), *words))
    flat = layer.kind in ("dense", "distance")
    return Block(x, y, "neurons" if flat else "cell", role, layer.width, (str(layer.width), *words))


def _wire(source: Block, target: Block) -> tuple[bool, str]:
    pairs = [(a, b) for a in source.ports(1) for b in target.ports(-1)]
    return len(pairs) > 1, "".join(f"M{x:g} {y:g}L{u:g} {v:g}" for (x, y), (u, v) in pairs)


def _skip(source: Block, target: Block, height: float) -> str:
    x, u, bend = source.x, target.x, 22
    return (
        f"M{x:g} {source.top - 4:g}V{height + bend:g}q0 -{bend} {bend} -{bend}H{u - bend:g}"
        f"q{bend} 0 {bend} {bend}V{target.top - 5:g}m-4 -7l4 7l4 -7"
    )


def diagram(structure: Structure) -> Diagram | None:
    layers = structure.layers
    if len(layers) > MOST_LAYERS:
        return None
    depth, columns = {-1: 0}, [[-1]]
    for index, layer in enumerate(layers):
        depth[index] = 1 + max((depth[source] for source in layer.sources), default=0)
        if depth[index] == len(columns):
            columns.append([])
        columns[depth[index]].append(index)
    edges = [(source, index) for index, layer in enumerate(layers) for source in layer.sources]
    long = sorted(
        (e for e in edges if depth[e[1]] - depth[e[0]] > 1), key=lambda e: depth[e[1]] - depth[e[0]]
    )
    room = SKIP_ROOM + 8 * len(long) if long else 0
    rows, feeding = max(map(len, columns)), {source for source, _target in edges}

    def centre(index: int) -> tuple[float, float]:
        column = columns[depth[index]]
        row = column.index(index) + (rows - len(column)) / 2
        return MARGIN + COLUMN * depth[index], room + 4 + REACH + ROW * row

    shape = tuple(n for n in structure.shape if n > 1) or (1,)
    words = _size(structure.shape), _("input"), ""
    blocks = {-1: Block(*centre(-1), "maps" if len(shape) > 1 else "neurons", "input", shape[0], words)}
    blocks |= {i: _block(layer, *centre(i), last=i not in feeding) for i, layer in enumerate(layers)}
    return Diagram(
        2 * MARGIN + COLUMN * (len(columns) - 1),
        room + ROW * rows + 4,
        list(blocks.values()),
        [_wire(blocks[a], blocks[b]) for a, b in edges if (a, b) not in long],
        [_skip(blocks[a], blocks[b], 4 + 8 * (len(long) - n)) for n, (a, b) in enumerate(long)],
    )

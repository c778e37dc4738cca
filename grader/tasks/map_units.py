"""A Kohonen map's units: their codes, their places on the plane, and the clusters that they form."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grader.evidence import Numbers, Snapshot, Value
from grader.message import Message, msg
from grader.network.format import Network, Op
from grader.network.plan import malformed, plan
from grader.network.replay import replay
from grader.tasks.map_space import filled
from grader.tasks.scaling import Rows
from grader.tasks.values import plain

MOST_UNITS = 4096
NEIGHBOURS = 1.5
"""Takes in the diagonals of a square grid, as MiniSom does, and the first ring of a hexagonal one."""
PLANE = 1e-5
COPY = 1e-3
PARTED = 0.12
"""Clusters must explain this share of the codes' variance, beyond what labels dealt at random do."""
TOGETHER = 0.5
"""Two rows of one unit must share a cluster this often, from 0 for chance to 1 for always."""


def from_codes(value: Value | None, name: str) -> list[Snapshot]:
    """A map written in NumPy: its codes as `(rows, columns, inputs)`, or as `(units, inputs)` on any grid."""
    if not isinstance(value, Numbers) or value.array.ndim not in (2, 3) or not value.array.size:
        return []
    *sides, width = value.array.shape
    codes = value.array.reshape(-1, width).astype(float)
    count = len(codes)
    heights = sides[:1] if len(sides) == 2 else [h for h in range(1, min(count, 65)) if count % h == 0]
    networks = (
        Network(
            shape=(width,),
            ops=(Op(op="CDist", inputs=("x", "codes"), outputs=("y",)),),
            outputs=("y",),
            arrays={"codes": codes},
            grid=np.indices((height, count // height)).reshape(2, -1).T.astype(float),
        )
        for height in heights
    )
    return [Snapshot(id="", name=name, cell=0, framework="NumPy", family="map", network=n) for n in networks]


@dataclass(frozen=True)
class Units:
    network: Network
    codes: Rows
    grid: Rows

    @classmethod
    def read(cls, network: Network) -> "Units":
        """Raises `ReplayError` unless it is distances to codes, after at most a weight on each column."""
        steps = plan(network)
        kinds = [op.op for op in steps.ops]
        if kinds not in (["CDist"], ["Mul", "CDist"]) or len(network.shape) != 1 or len(network.outputs) != 1:
            raise malformed("not a map")
        codes = network.arrays[steps.ops[-1].inputs[1]].astype(float)
        if len(kinds) == 2:
            before = network.model_copy(update={"outputs": steps.ops[0].outputs})
            weights = replay(before, np.ones((1, *network.shape)))[0]
            if weights.shape != (1, codes.shape[1]):
                raise malformed("not a map")
            codes = codes / np.where(weights == 0, np.nan, weights)
        grid = network.grid
        if grid is None or grid.shape != (len(codes), 2) or not np.isfinite(grid).all():
            raise malformed("the map has no grid")
        if not 2 <= len(codes) <= MOST_UNITS or steps.shapes[network.outputs[0]] != (1, len(codes)):
            raise malformed(f"a map has 2 to {MOST_UNITS} units")
        return cls(network, codes, grid.astype(float))

    @cached_property
    def neighbours(self) -> Rows:
        across, along = (axis[:, None] - axis for axis in self.grid.T.astype("float32"))
        return np.asarray((np.hypot(across, along) <= NEIGHBOURS) & ~np.eye(len(self.grid), dtype=bool))

    def distances(self, rows: Rows) -> Rows:
        return np.nan_to_num(replay(self.network, rows)[0], nan=np.inf, posinf=np.inf)

    def winners(self, rows: Rows) -> tuple[Rows, Rows]:
        """Each row's nearest unit, and its second nearest."""
        distances = self.distances(rows)
        first = distances.argmin(1)
        distances[np.arange(len(rows)), first] = np.inf
        return first, distances.argmin(1)

    def disorder(self, first: Rows, second: Rows) -> float:
        """The topographic error, as a share of the shuffled units': small grids err less by chance."""
        chance = 1 - self.neighbours.sum() / (len(self.grid) * (len(self.grid) - 1))
        return float((1 - self.neighbours[first, second].mean()) / chance) if chance > 0 else 1.0

    def flat(self) -> bool:
        """Whether the codes lie in one plane, as initialisation by principal components leaves them."""
        if min(self.codes.shape) < 4:
            return False
        codes = filled(self.codes)
        sizes = np.linalg.svd(codes - codes.mean(0), compute_uv=False)
        return bool(sizes[2] <= PLANE * sizes[0])

    def copied(self, rows: Rows) -> bool:
        """Whether every code is one of the rows, as initialisation by samples leaves them."""
        size = np.linalg.norm(filled(self.codes), axis=1).mean()
        return bool((self.distances(rows).min(0) <= COPY * size).all())

    def sides(self) -> tuple[int, int]:
        rows = len(np.unique(self.grid[:, 1]))
        return len(self.grid) // rows, rows

    def u_matrix(self) -> Rows:
        codes = filled(self.codes)
        steps = (
            np.linalg.norm(codes[near] - code, axis=1)
            for code, near in zip(codes, self.neighbours, strict=True)
        )
        return np.array([step.mean() if len(step) else 0.0 for step in steps])


@dataclass(frozen=True)
class Clusters:
    largest: float
    """The share of rows in the largest."""
    of_units: Rows | None


def clusters(value: Value, units: Units, tables: list[Rows], most: int) -> Clusters | Message:
    """`value` labels the units, or the rows of one of the tables. The last of those is the data set."""
    labels: Rows = np.empty(0)
    with suppress(ValueError):
        labels = plain(value).ravel()
    by_unit = len(labels) == len(units.codes)
    table = tables[-1] if by_unit else next((table for table in tables if len(table) == len(labels)), None)
    if table is None:
        return msg(
            "`clusters` must hold a label for each of the {units} units, or for each row of `data`.",
            units=len(units.codes),
        )
    names, labels = np.unique(labels, return_inverse=True)
    limit = min(most, len(labels) // 2)
    if not 2 <= len(names) <= limit:
        return msg("Clusters: {found}; 2 to {most} are needed.", found=len(names), most=limit)
    if not by_unit and any(_read_off(column, labels, most) for column in filled(table).T):
        return msg("These clusters only repeat one column of the table. Cluster the map's codes.")
    winners, codes = units.winners(table)[0], filled(units.codes)
    if not (
        _parted(codes, labels) if by_unit else _parted(codes[winners], labels) and _together(winners, labels)
    ):
        return msg("The clusters do not follow the map. Cluster its codes, by Ward's method say.")
    of_rows = labels[winners] if by_unit else labels
    return Clusters(float(np.bincount(of_rows).max() / len(of_rows)), labels if by_unit else None)


def _read_off(column: Rows, labels: Rows, most: int) -> bool:
    """Whether a column of a few values, such as a score, decides the labels."""
    values, places = np.unique(column, return_inverse=True)
    return len(values) <= min(most, len(labels) // 4) and len(
        np.unique(places * len(labels) + labels)
    ) == len(values)


def _parted(points: Rows, labels: Rows) -> bool:
    points, sizes = points - points.mean(0), np.bincount(labels)
    between = sum((points[labels == k].sum(0) ** 2).sum() / size for k, size in enumerate(sizes))
    chance = (len(sizes) - 1) / (len(labels) - 1)
    return bool(between > (chance + PARTED * (1 - chance)) * (points**2).sum())


def _together(winners: Rows, labels: Rows) -> bool:
    """The rows' classes may part the codes too, but they split the rows of each unit."""

    def pairs(groups: Rows) -> float:
        sizes = np.unique(groups, return_counts=True)[1]
        return float(sizes @ (sizes - 1))

    chance = pairs(labels) / (len(labels) * (len(labels) - 1))
    return pairs(winners * len(labels) + labels) >= (chance + TOGETHER * (1 - chance)) * pairs(winners)

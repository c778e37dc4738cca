"""How a map's columns come from the data set's: which they are, and how each is scaled."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from grader.datasets import Data
from grader.tasks import scaling
from grader.tasks.scaling import Affine, Rows, spread

FOREIGN = -1
"""The source of a column that the data set does not have."""
MOST_GROUPS = 8
COMPARED_ROWS, COMPARED_COLUMNS = 2000, 64
DRIFT, NOISE = 0.06, 0.7
"""How far preparing a table may move a typical rank correlation; and chance, over the root of its rows."""
_LEVELS = np.linspace(0.1, 0.9, 17)


@dataclass(frozen=True)
class Space:
    sources: tuple[int, ...]
    affine: Affine
    curves: dict[int, tuple[Rows, Rows]]
    """For a column that is not just scaled (a logarithm, say): its raw values, and what each became."""

    def into(self, table: Rows) -> Rows:
        raw = table[:, self.sources]
        rows = self.affine(raw)
        for column, (before, after) in self.curves.items():
            rows[:, column] = np.interp(raw[:, column], before, after)
        return np.where(np.array(self.sources) == FOREIGN, np.nan, rows)

    def back(self, codes: Rows, columns: int) -> Rows:
        """The codes in the data set's units, with NaN in the columns that the map lacks."""
        own = self.affine.undo(codes)
        for column, (before, after) in self.curves.items():
            own[:, column] = np.interp(codes[:, column], after, before)
        raw, sources = np.full((len(codes), columns), np.nan), np.array(self.sources)
        raw[:, sources[sources != FOREIGN]] = own[:, sources != FOREIGN]
        return raw


def filled(table: Rows) -> Rows:
    """With each gap filled by its column's mean."""
    known = np.isfinite(table)
    return np.where(known, table, np.where(known, table, 0).sum(0) / np.maximum(known.sum(0), 1))


def layouts(data: Data, columns: int, width: int) -> list[tuple[int, ...]]:
    """The inputs, the inputs and the target, or some of the matrices that the set is made of."""
    groups = list(data.groups.values())[:MOST_GROUPS]
    subsets = (sum(chosen, ()) for count in range(len(groups)) for chosen in combinations(groups, count + 1))
    found = [tuple(range(data.public.inputs.shape[1])), tuple(range(columns)), *subsets]
    return [layout for layout in dict.fromkeys(found) if len(layout) == width]


def _distinct(column: Rows) -> Rows:
    return np.unique(column[np.isfinite(column)].astype("float32")).astype(float)


def _rank_correlations(table: Rows) -> Rows:
    columns = filled(spread(table, COMPARED_ROWS)).T
    ranks = [np.sort(c).searchsorted(c, "left") + np.sort(c).searchsorted(c, "right") for c in columns]
    return np.atleast_2d(np.nan_to_num(np.corrcoef(ranks)))


def _traits(table: Rows) -> Rows:
    """What tells a column from the others whatever their order and scale, and with outliers or without."""
    whole = filled(table)
    low, middle, high = np.quantile(whole, (0.25, 0.5, 0.75), axis=0)
    shape = (np.quantile(whole, _LEVELS, axis=0) - middle) / np.where(high > low, high - low, 1)
    ties = np.sort(_rank_correlations(table), axis=0)[:-1]
    strongest = ties[np.clip([0, 1, 2, -3, -2, -1], -len(ties), len(ties) - 1)]
    variety = np.log([1 + len(_distinct(column)) for column in table.T])
    return np.column_stack([shape.T / len(shape), strongest.T / 2, variety / 5])


def _matched(table: Rows, own: Rows) -> tuple[int, ...]:
    """Each of the student's columns to the most alike of ours. Rows may be shuffled, repeated or left out."""
    cost = np.nan_to_num(np.abs(_traits(own)[:, None] - _traits(table)).sum(2), nan=1e9, posinf=1e9)
    sources = [FOREIGN] * own.shape[1]
    for _ in range(min(cost.shape)):
        theirs, ours = np.unravel_index(cost.argmin(), cost.shape)
        sources[theirs], cost[theirs], cost[:, ours] = int(ours), np.inf, np.inf
    return tuple(sources)


def _fitted(table: Rows, own: Rows, sources: tuple[int, ...]) -> Space:
    raw, scaled = filled(table[:, sources]), filled(own)
    ours, theirs = scaling.standard(raw, 0), scaling.standard(scaled, 0)
    curves = {}
    for column, source in enumerate(sources):
        before, after = _distinct(table[:, source]), _distinct(own[:, column])
        if source != FOREIGN and len(before) == len(after) > 2:
            curves[column] = (before, after)
    return Space(
        sources, Affine(ours.scale / theirs.scale, (ours.shift - theirs.shift) / theirs.scale), curves
    )


def _resembles(table: Rows, own: Rows, sources: tuple[int, ...]) -> bool:
    """Whether the columns go together as ours do. No scaling changes that, and leaving rows out little."""
    known = spread(np.flatnonzero(np.array(sources) != FOREIGN), COMPARED_COLUMNS)
    if len(known) < 2:
        return False
    moved = _rank_correlations(own[:, known]) - _rank_correlations(table[:, sources][:, known])
    return bool(np.median(np.abs(moved[np.triu_indices(len(known), 1)])) <= DRIFT + NOISE / np.sqrt(len(own)))


def own_spaces(table: Rows, data: Data, tables: list[Rows]) -> list[Space]:
    """Those that the student's own `tables` show, but for any that was not made from ours."""
    spaces = []
    for own in tables:
        if len(own) < 2:
            continue
        sources = layouts(data, table.shape[1], own.shape[1])
        if max(2, data.public.inputs.shape[1] / 2) <= own.shape[1] <= 2 * table.shape[1]:
            sources.append(_matched(table, own))
        spaces += [_fitted(table, own, s) for s in dict.fromkeys(sources) if _resembles(table, own, s)]
    return spaces

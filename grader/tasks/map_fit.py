"""A map against the data set: the scaling in which it reads the rows, and its errors there.

Rows find their units in the student's own scaling. The errors are then taken in ours, over all the columns,
so that no choice of scaling or of columns can flatter a map.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from grader import datasets
from grader.datasets import Data, DataSet
from grader.evidence import Evidence, Snapshot
from grader.message import Message, msg
from grader.network.replay import ReplayError
from grader.tasks import scaling
from grader.tasks.candidates import unreadable
from grader.tasks.map_space import Space, filled, layouts, own_spaces
from grader.tasks.map_units import Units
from grader.tasks.scaling import Affine, Rows, spread

RANKED_ROWS = 250
MOST_ROWS = 5000
FIRST_FIT = 0.01
"""A later scaling must fit this much better than an earlier, which is likelier the student's."""


@dataclass(frozen=True)
class Sheet:
    """The data set as tables: the inputs, then the target if it is a quantity."""

    data: Data
    public: Rows
    measured: Rows
    """The hidden rows; the public ones if none is withheld."""
    ours: Affine

    def common(self, table: Rows) -> Rows:
        return self.ours(table[:, : self.data.public.inputs.shape[1]])

    def quantisation(self, table: Rows, codes: Rows) -> float:
        """The mean distance from each row to its code, as a share of that to the mean row."""
        centre = self.common(filled(self.public)).mean(0)
        rows, codes = self.common(table), self.common(codes)
        codes = np.where(np.isnan(codes), centre, codes)
        to_code, to_mean = (np.sqrt(np.nansum((rows - point) ** 2, 1)).mean() for point in (codes, centre))
        return float(to_code / to_mean)


@cache
def load_sheet(spec: DataSet, seed: int, standardise: bool) -> Sheet:
    data = datasets.load(spec, seed)

    def table(rows: datasets.Rows) -> Rows:
        whole = rows.inputs if rows.targets is None or data.classes else np.c_[rows.inputs, rows.targets]
        return spread(whole, MOST_ROWS).astype(float)

    public = table(data.public)
    ours = scaling.standard(filled(public[:, : data.public.inputs.shape[1]]), 0) if standardise else Affine()
    return Sheet(data, public, table(data.hidden) if len(data.hidden) else public, ours)


@dataclass(frozen=True)
class Fit:
    snapshot: Snapshot
    units: Units
    space: Space

    def errors(self, sheet: Sheet, table: Rows) -> tuple[float, float]:
        """Of quantisation, and topographic."""
        table = table[np.isfinite(self.space.into(table)).any(1)]
        first, second = self.units.winners(self.space.into(table))
        codes = self.space.back(self.units.codes, table.shape[1])
        error = sheet.quantisation(table, codes[first]) if len(table) else np.inf
        return float(np.nan_to_num(error, nan=1e9, posinf=1e9)), self.units.disorder(first, second)

    def tables(self, sheet: Sheet, own: list[Rows]) -> list[Rows]:
        """Those of the student's that the map can read, and last the data set as it reads it."""
        return [*(t for t in own if t.shape[1] == len(self.space.sources)), self.space.into(sheet.public)]

    def untrained(self, sheet: Sheet, own: list[Rows]) -> Message | None:
        codes = self.units.codes
        if np.isinf(codes).any() or np.isnan(codes).all():
            return msg("The map's codes are NaN or infinite. Fill the gaps in the data before training.")
        if self.units.flat():
            return msg("The map's codes lie in one plane, as they do before training. Train it.")
        if any(self.units.copied(spread(table, MOST_ROWS)) for table in self.tables(sheet, own)):
            return msg("The map's codes are copies of rows, as they are before training. Train it.")
        return None


class Search:
    """Fits each map that it is given to the data set, in the scaling that suits it best on public rows."""

    def __init__(self, sheet: Sheet, evidence: Evidence, tables: list[Rows]) -> None:
        self._sheet, self._evidence = sheet, evidence
        self._widths = {table.shape[1] for table in tables}
        self._own = own_spaces(sheet.public, sheet.data, [spread(table, 2 * MOST_ROWS) for table in tables])
        self.fits: list[Fit] = []
        self.doubt: Message | None = None
        self.failure: Message | None = None

    def add(self, snapshot: Snapshot) -> None:
        """As `fit`, but a map that cannot be read is a doubt."""
        problem: str | Message = snapshot.problem
        try:
            if snapshot.network:
                self.fit(snapshot)
                return
        except ReplayError as error:
            problem = error.message
        self.doubt = self.doubt or unreadable(snapshot, problem)

    def fit(self, snapshot: Snapshot) -> None:
        assert snapshot.network is not None
        sheet, units = self._sheet, Units.read(snapshot.network)
        best, least = None, np.inf
        for space in self._spaces(snapshot, units.codes.shape[1]):
            fit = Fit(snapshot, units, space)
            error = fit.errors(sheet, spread(sheet.public, RANKED_ROWS))[0]
            if error < least - FIRST_FIT:
                best, least = fit, error
        self.fits += [best] if best else []

    def _spaces(self, snapshot: Snapshot, width: int) -> list[Space]:
        """Those of the student's tables, then those of the scalers, then the usual ones."""
        public = self._sheet.public
        spaces = [space for space in self._own if len(space.sources) == width]
        plain = layouts(self._sheet.data, public.shape[1], width)
        if plain and width in self._widths and not spaces:
            self.failure = msg(
                "The map was trained on a table that is not this task's. "
                "Read the file that the statement names, and scale each column on its own."
            )
            return []
        scalers = list(scaling.students(self._evidence, snapshot, width))
        for layout in plain:
            spaces += [Space(layout, a, {}) for a in (*scalers, *scaling.usual(filled(public[:, layout])))]
        return spaces

"""A Kohonen map of a table: close to its rows, ordered, and cut into clusters."""

from contextlib import suppress
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from grader import datasets
from grader.datasets import DataSet
from grader.errors import GraderError
from grader.evidence import Evidence, Numbers
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, msg
from grader.network.analysis import describe
from grader.network.replay import ReplayError
from grader.network.structure import Structure
from grader.pictures import Matrix, UnitMap
from grader.tasks import labels
from grader.tasks.base import Metric, Setting, Task
from grader.tasks.candidates import origin
from grader.tasks.claims import Claims
from grader.tasks.contract import parts_contract
from grader.tasks.map_fit import MOST_ROWS, RANKED_ROWS, Fit, Search, Sheet, load_sheet
from grader.tasks.map_space import filled
from grader.tasks.map_units import Clusters, Units, clusters, from_codes
from grader.tasks.parts import MOST_TRIED, Parts
from grader.tasks.scaling import Rows, spread

FLOOR_SIDE = 10
TIE = 0.01
"""Maps are ranked by their worse error; this weight lets the other one settle a tie."""
EVEN = 0.75


class Map(Task):
    metrics: ClassVar = {
        "quantisation_error": Metric(
            label=msg("quantisation error (as a share of the distance to the mean row)")
        ),
        "topographic_error": Metric(label=msg("topographic error (as a share of a shuffled map's)")),
        "widest_column": Metric(label=msg("share of the variance that lies in one column")),
        "largest_cluster": Metric(label=msg("share of the rows in the largest cluster")),
        "unused_units": Metric(label=msg("share of the units that win no row")),
        "accuracy": Metric(label=msg("accuracy"), higher_is_better=True),
    }
    claims: ClassVar = ("architecture", "loss")

    kind: Literal["map"]
    data: DataSet
    min_units: int = Field(9, ge=2, description="The fewest units.")
    max_units: int | None = Field(None, ge=2, description="The most units.")
    max_clusters: int = Field(20, ge=2, description="The most clusters.")
    standardise: bool = Field(
        True, description="Whether errors are taken on standardised columns. Not for pixels."
    )
    classify: bool = Field(False, description="Whether each unit answers with the class of most of its rows.")

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _sheet(self, setting: Setting) -> Sheet:
        data = datasets.load(self.data, setting.seed)
        if (
            data.public.inputs.ndim != 2
            or data.public.inputs.shape[1] < 2
            or (self.classify and not data.classes)
        ):
            raise GraderError(
                _(
                    "Task {task} needs a table under `data`, with classes if it is to `classify`.",
                    task=setting.task,
                )
            )
        return load_sheet(self.data, setting.seed, self.standardise)

    def request(self, setting: Setting) -> Request:
        return setting.request(parts=("som", "data", "clusters"))

    def floor(self, setting: Setting) -> dict[str, float]:
        """An untrained map: a flat grid over the first two principal components, or the same shuffled."""
        sheet = self._sheet(setting)
        public, rows = (sheet.common(filled(table)) for table in (sheet.public, sheet.measured))
        plane = np.linalg.svd(public - public.mean(0), full_matrices=False)[2][:2]
        steps = np.linspace(-1, 1, min(FLOOR_SIDE, int(np.sqrt(self.max_units or FLOOR_SIDE**2))))
        places = steps[np.abs(((rows - public.mean(0)) @ plane.T)[..., None] - steps).argmin(2)]
        codes = sheet.ours.undo(public.mean(0) + places @ plane)
        return {
            "quantisation_error": sheet.quantisation(sheet.measured, codes),
            "topographic_error": 1.0,
            "widest_column": _widest(sheet.public[:, : public.shape[1]]),
            "largest_cluster": 1.0,
            "unused_units": 1 - 1 / self.min_units,
            "accuracy": 1 / max(len(sheet.data.classes), 1),
        }

    @np.errstate(all="ignore")
    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        sheet, parts = self._sheet(setting), Parts.of(evidence, setting, "som")
        name = setting.marker("answer")
        given = [*parts.values("data")[:1], *parts.found("data")[:MOST_TRIED]]
        tables = [
            value.array.astype(float)
            for value in {id(value): value for value in given}.values()
            if isinstance(value, Numbers) and value.array.ndim == 2 and value.array.size
        ]
        search = Search(sheet, evidence, tables)
        for snapshot in from_codes(parts.marked.get("som"), name) or parts.snapshots("som", "map"):
            search.add(snapshot)
        if not (search.fits or search.doubt or search.failure):
            for snapshot in (s for value in parts.found("som") for s in from_codes(value, name)):
                with suppress(ReplayError):
                    search.fit(snapshot)
        if search.fits:
            best = min(search.fits, key=lambda fit: self._preference(fit, sheet, tables))
            return self._assess(best, parts, tables, setting)
        if search.doubt:
            return TaskMeasurement(doubt=search.doubt)
        missing = msg(
            "No Kohonen map of this table's {columns} columns was found. Keep yours in a global variable, "
            'or set `{answer} = {{"som": som, "data": scaled_table}}`. '
            "For a map written in NumPy, `som` is its codes.",
            columns=sheet.data.public.inputs.shape[1],
            answer=name,
        )
        return TaskMeasurement(failure=search.failure or missing)

    def _preference(self, fit: Fit, sheet: Sheet, tables: list[Rows]) -> tuple[bool, bool, float]:
        quantisation, disorder = fit.errors(sheet, spread(sheet.public, RANKED_ROWS))
        return (
            fit.untrained(sheet, tables) is not None,
            bool(self._faults(fit.units)),
            max(quantisation, 0 if self.classify else disorder) + TIE * (quantisation + disorder),
        )

    def _faults(self, units: Units) -> tuple[Message, ...]:
        count = len(units.codes)
        if count < self.min_units:
            return (msg("Units: {found}; at least {needed} needed.", found=count, needed=self.min_units),)
        if self.max_units and count > self.max_units:
            return (msg("Units: {found}; at most {needed} allowed.", found=count, needed=self.max_units),)
        return ()

    def _assess(self, fit: Fit, parts: Parts, tables: list[Rows], setting: Setting) -> TaskMeasurement:
        sheet, units = self._sheet(setting), fit.units
        structure = describe(units.network)
        about = TaskMeasurement(
            origin=origin(fit.snapshot, parts.evidence) if fit.snapshot.id else None,
            snapshot=fit.snapshot.id or None,
            structure=structure,
            faults=self._faults(units),
        )
        if failure := fit.untrained(sheet, tables):
            return about.model_copy(update={"failure": failure})
        tables = fit.tables(sheet, tables)
        quantisation, disorder = fit.errors(sheet, sheet.measured)
        metrics = {
            "quantisation_error": quantisation,
            "topographic_error": disorder,
            "widest_column": _widest(tables[-1]),
            "unused_units": 1 - len(np.unique(units.winners(tables[-1])[0])) / len(units.codes),
        }
        grouped, names = self._clusters(parts, units, tables, setting), tuple[str, ...]()
        if isinstance(grouped, Clusters):
            metrics["largest_cluster"] = grouped.largest
            names = () if grouped.of_units is None else tuple(str(label + 1) for label in grouped.of_units)
        pictures: tuple[Matrix, ...] = ()
        if self.classify:
            metrics["accuracy"], names, matrix = _classified(fit, sheet)
            pictures = (matrix,)
        title = msg("U-matrix: each unit's mean distance to its neighbours, and its group")
        claims = _claims(parts.evidence, setting, structure, units)
        found = {
            "metrics": metrics,
            "notes": (grouped,) if isinstance(grouped, Message) and not self.classify else (),
            "claims": claims.verdicts(self.claims, lambda: {"loss": _loss(claims, units, tables)}),
            "pictures": (
                UnitMap(title=title, grid=units.grid, values=units.u_matrix(), labels=names),
                *pictures,
            ),
        }
        return about.model_copy(update=found)

    def _clusters(
        self, parts: Parts, units: Units, tables: list[Rows], setting: Setting
    ) -> Clusters | Message:
        """The latest that will do, unless one cluster has nearly all and another try did better."""
        tried = [clusters(value, units, tables, self.max_clusters) for value in parts.values("clusters")]
        usable = [found for found in tried if isinstance(found, Clusters)]
        if usable:
            return min(usable, key=lambda found: max(found.largest, EVEN))
        if tried and "clusters" in parts.marked:
            return tried[0]
        return msg(
            "No clusters of the map were found. Put the cluster of each unit under `clusters` in `{answer}`.",
            answer=setting.marker("answer"),
        )

    def contract(self, setting: Setting, language: Language) -> str:
        parts = {
            "som": _("the trained map, or its codes as an array (rows, columns, inputs)"),
            "data": _("the table that it was trained on"),
        }
        if not self.classify:
            parts["clusters"] = _("the cluster of each unit, or of each row of the table")
        claims = {
            "architecture": _("the number of inputs and the number of units"),
            "loss": _("the quantisation error: the mean distance from a row of `data` to its unit"),
        }
        return parts_contract(setting, language, parts, claims)


def _widest(table: Rows) -> float:
    variances = filled(table).var(0)
    return float(np.nan_to_num(variances.max() / variances.sum(), nan=1))


def _claims(evidence: Evidence, setting: Setting, structure: Structure, units: Units) -> Claims:
    """The sides of the grid are as true an account of it as the number of its units."""
    claims = Claims.of(evidence, setting, structure)
    claimed, (across, down) = claims.fields.get("architecture"), units.sides()
    for sides in ((across, down), (down, across)):
        for widths in (sides, (units.codes.shape[1], *sides), (*sides, units.codes.shape[1])):
            if isinstance(claimed, Numbers) and np.array_equal(claimed.array, widths):
                return Claims(claims.fields, structure.model_copy(update={"widths": widths}))
    return claims


def _loss(claims: Claims, units: Units, tables: list[Rows]) -> Verdict:
    """R's kohonen keeps squared distances, so their mean is accepted too."""
    nearest = [units.distances(spread(table, MOST_ROWS)).min(1) for table in tables]
    return claims.loss(*(float((d[np.isfinite(d)] ** power).mean()) for d in nearest for power in (1, 2)))


def _classified(fit: Fit, sheet: Sheet) -> tuple[float, tuple[str, ...], Matrix]:
    data = sheet.data
    known, truth = (
        spread(np.asarray(rows.targets), MOST_ROWS)
        for rows in (data.public, data.hidden if len(data.hidden) else data.public)
    )
    votes = np.zeros((len(fit.units.codes), len(data.classes)))
    np.add.at(votes, (fit.units.winners(fit.space.into(sheet.public))[0], known), 1)
    of_units = np.where(votes.any(1), votes.argmax(1), labels.NO_CLASS)
    answers = of_units[fit.units.winners(fit.space.into(sheet.measured))[0]]
    matrix = Matrix(
        title=msg("Confusion matrix, each unit answering with its commonest class"),
        labels=data.classes,
        counts=labels.confusion(truth, answers, len(data.classes)),
    )
    names = tuple("" if label == labels.NO_CLASS else data.classes[label] for label in of_units)
    return float(np.mean(answers == truth)), names, matrix

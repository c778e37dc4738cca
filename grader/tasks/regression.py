"""Predict a numeric column of a table from the others."""

from typing import Literal

import numpy as np
from pydantic import Field

from grader import datasets
from grader.datasets import DataSet
from grader.errors import GraderError
from grader.i18n import _
from grader.message import msg
from grader.pictures import Picture, Plot, Series
from grader.tasks.base import Setting
from grader.tasks.candidates import Reading
from grader.tasks.claims import locate, unknown_rows, wrong_labels
from grader.tasks.numeric import RANKED_ROWS, Numeric, column
from grader.tasks.scaling import Rows, flat, spread


class Regression(Numeric):
    kind: Literal["regression"]
    data: DataSet
    floor_method: Literal["mean", "line"] = Field(
        "mean", description="The method at which marks fall to zero."
    )

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _rows(self, setting: Setting, *, hidden: bool) -> tuple[Rows, Rows]:
        data = datasets.load(self.data, setting.seed)
        rows = data.hidden if hidden else data.public
        if rows.targets is None or not len(rows.targets):
            raise GraderError(_("Task {task} needs `target` and `withhold` under `data`.", task=setting.task))
        targets = np.array(data.classes, float)[rows.targets] if data.classes else rows.targets
        return flat(rows.inputs).astype(float), targets.astype(float)

    def public(self, setting: Setting) -> tuple[Rows, Rows]:
        return self._rows(setting, hidden=False)

    def hidden(self, setting: Setting) -> tuple[Rows, Rows]:
        return self._rows(setting, hidden=True)

    def floor_answers(self, rows: Rows, setting: Setting) -> Rows:
        inputs, targets = self.public(setting)
        if self.floor_method == "mean":
            return np.full(len(rows), targets.mean())
        weights = np.linalg.lstsq(np.c_[inputs, np.ones(len(inputs))], targets)[0]
        return np.asarray(rows @ weights[:-1] + weights[-1])

    def verify(self, inputs: Rows, targets: Rows, setting: Setting) -> None:
        table, truth = self.public(setting)
        places = locate(inputs, table)
        unknown = sum(not len(found) for found in places)
        if unknown or targets.size != len(inputs) or targets.dtype.kind != "f":
            raise unknown_rows(unknown or len(inputs), len(inputs))
        near = 1e-3 * np.ptp(truth)
        pairs = zip(places, targets.ravel(), strict=True)
        if wrong := sum(not (np.abs(truth[found] - target) <= near).any() for found, target in pairs):
            raise wrong_labels(wrong, len(inputs))

    def picture(self, reading: Reading, setting: Setting) -> Picture:
        inputs, targets = (spread(rows, RANKED_ROWS) for rows in self.public(setting))
        ends = np.array([targets.min(), targets.max()])
        answers = column(reading.answer(inputs), len(inputs))
        series = (
            Series(label=msg("target"), x=ends, y=ends, style="dashed"),
            Series(label=msg("your network"), x=targets, y=answers, style="points"),
        )
        return Plot(title=msg("Answers against targets, on the given rows"), series=series)

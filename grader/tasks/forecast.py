"""Forecast a series one step ahead from a window of its recent values."""

from collections.abc import Iterator
from itertools import product
from typing import ClassVar, Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import Field

from grader import datasets
from grader.datasets import DataSet
from grader.errors import GraderError
from grader.evidence import Evidence, Function, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, msg
from grader.network import glue
from grader.pictures import Plot, Series
from grader.tasks import scaling
from grader.tasks.base import Metric, Setting
from grader.tasks.candidates import Candidate, Mapping, Reading, Supervised, forward, inputs_of
from grader.tasks.claims import Claims, locate, unknown_rows, wrong_labels
from grader.tasks.contract import contract
from grader.tasks.numeric import column, mse
from grader.tasks.scaling import Affine, Rows, spread

PROBES = 96
RANKED_ROWS = 200
MEASURED_ROWS = 3000
SHOWN = 240


def _windows(series: Rows, history: int, first: int) -> tuple[Rows, Rows]:
    """For each value from index `first` on, the `history` before it. The series' start is repeated to
    fill in."""
    rows = sliding_window_view(np.pad(series, (history, 0), "edge"), history + 1)[first:]
    return rows[:, :-1], rows[:, -1]


def _ratio(answers: Rows, rows: Rows, targets: Rows, *rivals: Rows) -> float:
    """Against the best of the last value and the `rivals`."""
    naive = min(mse(guess, targets) for guess in (rows[:, -1], *rivals))
    return float(np.sqrt(mse(answers, targets) / max(naive, 1e-30)))


class Forecast(Supervised):
    metrics: ClassVar = {
        "fit_ratio": Metric(label=msg("ratio of the error on the given series to a naive forecast's")),
        "tail_ratio": Metric(label=msg("ratio of the error on the withheld tail to the last value's")),
    }
    claims: ClassVar = ("architecture", "loss")

    kind: Literal["forecast"]
    data: DataSet = Field(description="A series; `withhold` is its tail.")
    history: int = Field(
        gt=1, le=2000, description="The longest window, and the width of the rows a function gets."
    )

    def data_sets(self) -> tuple[DataSet, ...]:
        return (self.data,)

    def _series(self, setting: Setting) -> tuple[Rows, Rows]:
        data = datasets.load(self.data, setting.seed)
        given, tail = (np.asarray(rows.inputs, float) for rows in (data.public, data.hidden))
        if given.ndim != 1 or not len(tail) or len(given) < self.history + 10:
            raise GraderError(
                _(
                    "Task {task} needs a series with `withhold`, and 10 given values more than `history`.",
                    task=setting.task,
                )
            )
        return given, tail

    def facts(self, setting: Setting) -> dict[str, str]:
        data = datasets.load(self.data, setting.seed)
        given, tail = self._series(setting)
        return {
            "length": str(len(given)),
            "tail": str(len(tail)),
            "period": str(data.period),
            "file": data.files[0],
        }

    def _given(self, setting: Setting, most: int) -> tuple[Rows, Rows]:
        rows, targets = _windows(self._series(setting)[0], self.history, self.history)
        return spread(rows, most), spread(targets, most)

    def probes(self, setting: Setting) -> Rows:
        """Real windows, then shaken ones: real ones overlap too much to tell their columns apart."""
        rows = self._given(setting, PROBES // 2)[0]
        shaken = np.resize(rows, (PROBES - len(rows), self.history))
        return np.concatenate([rows, shaken * np.random.default_rng(0).uniform(0.95, 1.05, shaken.shape)])

    def request(self, setting: Setting) -> Request:
        return setting.request(probes=self.probes(setting))

    def glued(self, function: Function, evidence: Evidence, probes: Rows) -> glue.Glued | Message:
        return glue.fit(probes, function, evidence, forecast=True)

    def glued_readings(self, glued: glue.Glued, setting: Setting) -> Iterator[Reading]:
        asked = setting.asked.probes if setting.asked else None
        width = self.history if asked is None else asked.shape[1]

        def resized(rows: Rows) -> Rows:
            """Tried as the answer to another variant, a function still takes rows of its own width."""
            return np.pad(rows, ((0, 0), (max(width - self.history, 0), 0)), "edge")[:, -width:]

        def through(mapping: Mapping) -> Mapping:
            return lambda rows: mapping(resized(rows))

        blinded = glued.blinded(resized(self._given(setting, RANKED_ROWS)[0]))
        yield Reading(through(glued), through(glued.into), through(blinded))

    def readings(self, snapshot: Snapshot, evidence: Evidence, setting: Setting) -> Iterator[Reading]:
        width, series = inputs_of(snapshot), self._series(setting)[0]
        if width > self.history:
            return
        own = list(scaling.students(evidence, snapshot, width))
        outs = list(scaling.students(evidence, snapshot, 1, last=True))
        ways = [(False, into, out) for into in own for out in (*outs, Affine())]
        ways += [(False, scale, scale) for scale in scaling.usual(series)]
        ways += [(False, Affine(10.0**-power), Affine(10.0**-power)) for power in (1, 2, 3)]
        if series.min() > 0:
            ways += [(True, scale, scale) for scale in scaling.usual(np.log(series))]
        # R's embed() puts the newest value first.
        for way, step in product(ways, (1, -1)):
            yield _reading(snapshot, width, step, *way)

    def _fit_ratio(self, setting: Setting, answers: Rows, rows: Rows, targets: Rows, *rivals: Rows) -> float:
        """On a seasonal series a plain mean beats the last value, and one step of training finds it."""
        period = datasets.load(self.data, setting.seed).period or 1
        means = np.full(len(targets), targets.mean()), rows[:, -period:].mean(1)
        return _ratio(answers, rows, targets, *means, *rivals)

    def public_error(self, reading: Reading, setting: Setting) -> float:
        rows, targets = self._given(setting, RANKED_ROWS)
        return self._fit_ratio(setting, reading.answer(rows), rows, targets)

    def provisional(self, answers: Rows, setting: Setting) -> dict[str, float]:
        rows, targets = self._given(setting, PROBES // 2)
        return {"fit_ratio": self._fit_ratio(setting, answers[: len(rows)], rows, targets)}

    def floor(self, setting: Setting) -> dict[str, float]:
        return {"fit_ratio": 1.0, "tail_ratio": 1.0}

    def assess(self, candidate: Candidate, claims: Claims, setting: Setting) -> TaskMeasurement:
        given, tail = self._series(setting)
        answer, blind = candidate.reading.answer, candidate.reading.blind
        rows, targets = self._given(setting, MEASURED_ROWS)
        late, later = _windows(np.r_[given, tail], self.history, len(given))
        period, notes = datasets.load(self.data, setting.seed).period or 0, []
        if 1 < period <= self.history:
            notes.append(
                msg(
                    "For comparison, repeating the last season gives {fit:.2f} on the given series and "
                    "{tail:.2f} on the tail. "
                    "Scale the series, take a window of a season or more, and refit on all of it.",
                    fit=self._fit_ratio(setting, rows[:, -period], rows, targets),
                    tail=_ratio(late[:, -period], late, later),
                )
            )
        shown, truth = (part[-SHOWN:] for part in _windows(given, self.history, self.history))
        steps = np.arange(len(given) - len(truth), len(given)) + 1
        series = (
            Series(label=msg("the series"), x=steps, y=truth, style="dashed"),
            Series(label=msg("your forecast"), x=steps, y=column(answer(shown), len(shown))),
        )
        return TaskMeasurement(
            metrics={
                "fit_ratio": self._fit_ratio(
                    setting, answer(rows), rows, targets, *([blind(rows)] if blind else [])
                ),
                "tail_ratio": _ratio(answer(late), late, later),
            },
            notes=tuple(notes),
            claims=claims.verdicts(self.claims, lambda: self._recompute(candidate, claims, given)),
            pictures=(Plot(title=msg("One-step forecast against the given series"), series=series),),
        )

    def _recompute(self, candidate: Candidate, claims: Claims, series: Rows) -> dict[str, Verdict]:
        windows, targets = claims.test()
        width = min(windows.shape[1], self.history)
        rows, truth = _windows(series, self.history, width)
        # The newest few values find a window's place; the series supplies the rest of its history.
        newest = min(width, 8)
        places = max(
            (locate(given[:, -newest:], rows[:, -newest:]) for given in (windows, windows[:, ::-1])),
            key=lambda found: sum(map(bool, map(len, found))),
        )
        unknown = sum(not len(found) for found in places)
        if unknown or targets.size != len(windows) or targets.dtype.kind != "f":
            raise unknown_rows(unknown or len(windows), len(windows))
        targets = targets.ravel()
        at = np.array(
            [found[np.abs(truth[found] - t).argmin()] for found, t in zip(places, targets, strict=True)]
        )
        if wrong := int(np.sum(~(np.abs(truth[at] - targets) <= 1e-3 * np.ptp(series)))):
            raise wrong_labels(wrong, len(targets))
        return {"loss": claims.loss(mse(candidate.reading.answer(rows[at]), targets))}

    def sizes(self, setting: Setting) -> Message:
        return msg(
            "It must take a window of at most {history} values and give the next.", history=self.history
        )

    def contract(self, setting: Setting, language: Language) -> str:
        answer = _(
            "Your trained network, or a function from rows of the last {history} raw values (newest last) to "
            "the next.",
            history=self.history,
        )
        claims = {
            "loss": _("the mean squared error, in the units of the series"),
            "test": _("the pair (windows, next values) on which you got it, before any scaling"),
        }
        return contract(setting, language, answer, claims)


def _reading(
    snapshot: Snapshot, width: int, step: int, logarithm: bool, scale: Affine, out: Affine
) -> Reading:
    def into(rows: Rows) -> Rows:
        window = rows[:, -width:][:, ::step]
        return scale(np.log(window) if logarithm else window)

    def answer(rows: Rows) -> Rows:
        found = out.undo(forward(snapshot, into(rows)))
        return np.exp(found) if logarithm else found

    return Reading(answer, into)

"""Curves and points on two axes."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.pictures import Plot, Series
from grader.reports.wording import number

LEFT, RIGHT, TOP, BOTTOM = 50, 510, 10, 290
MOST_POINTS = 1200
# Beyond this a float's range overflows.
HUGE = 1e30


@dataclass(frozen=True)
class Axis:
    """Maps `low…high` to the pixels `start…end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around(cls, values: NDArray[Any], start: float, end: float) -> "Axis":
        low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
        margin = max(0.04 * (high - low), 1e-6 * abs(high), 1e-30) if high > low else max(abs(low) / 10, 0.5)
        return cls(low - margin, high + margin, start, end)

    def __call__(self, value: Any) -> Any:
        return np.round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def ticks(self, most: int = 7) -> list[tuple[float, str]]:
        """At round numbers."""
        rough = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(rough))
        step = unit * next((m for m in (1, 2, 5) if m * unit >= rough), 10)
        multiples = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(float(self(n * step)), number(n * step, 6)) for n in multiples]


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    paths: list[str]


def _points(series: Series) -> NDArray[np.float64]:
    """Rows of x and y; NaN marks a gap."""
    size = min(series.x.size, series.y.size)
    points = np.column_stack([series.x.ravel()[:size], series.y.ravel()[:size]]).astype(np.float64)
    points[~(np.abs(points) < HUGE).all(axis=1)] = np.nan
    if size <= MOST_POINTS:
        return points
    if series.style == "points":
        return points[:: math.ceil(size / MOST_POINTS)]
    # Keep each stretch's lowest and highest point, so that peaks survive thinning.
    stretches = np.array_split(np.arange(size), MOST_POINTS // 2)
    kept = {int(s[pick(points[s, 1])]) for s in stretches for pick in (np.argmin, np.argmax)}
    return points[sorted(kept)]


def _path(xs: list[float], ys: list[float], *, dots: bool) -> str:
    steps, drawing = [], False
    for x, y in zip(xs, ys, strict=True):
        if math.isnan(x):
            drawing = False
            continue
        steps.append(f"L{x:g} {y:g}" if drawing else f"M{x:g} {y:g}h0")
        drawing = not dots
    return "".join(steps)


def chart(plot: Plot) -> Chart:
    lines = [_points(series) for series in plot.series]
    known = np.concatenate([np.empty((0, 2)), *lines])
    known = known[~np.isnan(known[:, 0])]
    x, y = Axis.around(known[:, 0], LEFT, RIGHT), Axis.around(known[:, 1], BOTTOM, TOP)
    paths = [
        _path(x(line[:, 0]).tolist(), y(line[:, 1]).tolist(), dots=series.style == "points")
        for series, line in zip(plot.series, lines, strict=True)
    ]
    return Chart(x, y, paths)

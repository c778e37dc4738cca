"""The ways in which a forecast is made relative to its window of history, newest last."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grader.network.elementwise import Tensor
from grader.network.glue.columns import Mapping

SCALES: tuple[tuple[Mapping, Mapping], ...] = (
    (np.asarray, np.asarray),
    (np.log, np.exp),
    (np.log1p, np.expm1),
)
"""Each with its inverse."""


@dataclass(frozen=True)
class Frame:
    """A value is `centre + unit * relative`, with both taken from the last `length` values of the window."""

    kind: str
    length: int = 1

    def __call__(self, history: Tensor) -> tuple[Tensor, Tensor]:
        window = history[:, -self.length :]
        mean, low, high = (f(window, axis=1, keepdims=True) for f in (np.mean, np.min, np.max))
        zero, one = np.zeros_like(mean), np.ones_like(mean)
        return {
            "plain": (zero, one),
            "less mean": (mean, one),
            "over mean": (mean, mean),
            "over max": (high, high),
            "standard": (mean, window.std(axis=1, keepdims=True)),
            "range": (low, high - low),
            "last, standard": (window[:, -1:], window.std(axis=1, keepdims=True)),
            "last, mean": (window[:, -1:], mean),
        }[self.kind]


def frames(history: int, inputs: int) -> Iterator[Frame]:
    """For a network of so many inputs. The mean of one value is the last value.

    The value a season ago is no frame: with it, an untrained network would beat the last value.
    """
    yield from (Frame("plain"), Frame("less mean"), Frame("over mean"))
    for length in dict.fromkeys(n for n in (inputs, inputs + 1, history, 4, 12) if 1 < n <= history):
        kinds = ["less mean", "over mean", "over max", "standard", "range", "last, standard", "last, mean"]
        yield from (Frame(kind, length) for kind in kinds)


def views(history: int, inputs: int) -> Iterator[Mapping]:
    """What may be made of a window before its columns are picked and scaled."""
    for scale, _ in SCALES:
        for frame in frames(history, inputs):

            def relative(rows: Tensor, scale: Mapping = scale, frame: Frame = frame) -> Tensor:
                centre, unit = frame(scale(rows))
                return np.asarray((scale(rows) - centre) / unit)

            yield relative
        for lag in (lag for lag in (1, 4, 12) if lag < history):
            yield lambda rows, f=scale, n=lag: f(rows[:, n:]) - f(rows[:, :-n])  # type: ignore[misc]
    if history > 1:
        yield lambda rows: rows[:, 1:] / rows[:, :-1]

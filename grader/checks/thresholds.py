"""From a metric to a share of the marks."""

import math
from dataclasses import dataclass

from pydantic import Field

from grader.base import Frozen
from grader.tasks.base import Metric

GRAIN = 0.01
"""Where no error at all is asked for, errors are counted from this share of the floor's: log 0 has no
value."""


class Need(Frozen):
    margin: float = Field(
        1.5, ge=0, description="Full marks start at the worst reference run's error times this."
    )
    limit: float | None = Field(
        None, allow_inf_nan=False, description="Or at this value, where that is laxer."
    )
    zero: float | None = Field(None, allow_inf_nan=False, description="Marks end here, and not at the floor.")


@dataclass(frozen=True)
class Scale:
    """Marks are full at `threshold` and fall to nothing at `floor`, in the logarithm of the error."""

    metric: Metric
    threshold: float
    floor: float

    @classmethod
    def of(cls, need: Need, metric: Metric, runs: tuple[float, ...], floor: float) -> "Scale":
        allowed = max(map(metric.error, runs)) * need.margin
        if need.limit is not None:
            allowed = max(allowed, metric.error(need.limit))
        return cls(metric, round(metric.error(allowed), 12), floor if need.zero is None else need.zero)

    @property
    def discerning(self) -> bool:
        """Whether full marks ask for more than the floor gives."""
        return self.metric.error(self.threshold) < self.metric.error(self.floor)

    def share(self, value: float) -> float:
        error, full, none = map(self.metric.error, (value, self.threshold, self.floor))
        # The baseline keeps the floor to six digits.
        if not error < none * (1 - 1e-4):
            return 0.0
        if error <= full + 1e-12:
            return 1.0
        grain = 0.0 if full > 0 else GRAIN * none
        return math.log((none + grain) / (error + grain)) / math.log((none + grain) / (max(full, 0) + grain))

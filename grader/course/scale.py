"""From points to the grades of the teacher's register, for one lab and for the term."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from grader.base import Frozen
from grader.i18n import _
from grader.results import Result, points


def _percent(value: Any) -> Any:
    if isinstance(value, str):
        return value.removesuffix("%").strip()
    if isinstance(value, float) and 0 < value < 1:
        text = _("This is a percentage. Write {big:g}% or {small:g}%, whichever you mean.")
        raise ValueError(text.format(big=100 * value, small=value))
    return value


Percent = Annotated[float, Field(ge=0, le=100), BeforeValidator(_percent)]


class Setting(Frozen):
    """A part of the course file. A group may be called 101, and a key left without a value is not set."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return {} if data is None else data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}


@dataclass(frozen=True)
class Total:
    percent: float
    """The weighted mean of what is settled."""
    grade: str | float | None
    """`None` while a lab that counts is pending."""


class Scale(Setting):
    points: float | None = Field(None, gt=0)
    """What full marks are worth; 100 unless there are bands."""
    bands: dict[str, Percent] = Field(default_factory=dict)
    """Each grade, and the percentage at which it starts."""

    @model_validator(mode="after")
    def _usable(self) -> Self:
        starts = list(self.bands.values())
        if starts and self.points:
            raise ValueError(_("Give either points or bands, not both."))
        if starts and (0 not in starts or len(set(starts)) < len(starts)):
            raise ValueError(
                _("Each band needs a percentage of its own to start at, and the lowest starts at 0.")
            )
        return self

    def of(self, percent: float) -> str | float:
        if not self.bands:
            return points(percent * (self.points or 100) / 100)
        return max((start, name) for name, start in self.bands.items() if points(percent) >= start)[1]

    def grade(self, result: Result) -> str | float | None:
        """`None` while pending. Without half of the quality marks, no band but the lowest is reached."""
        if result.pending:
            return None
        quality_met = result.model_copy(update={"pass_share": 0}).passed
        return self.of(percent(result) if quality_met or not self.bands else 0)

    def total(self, labs: Iterable[tuple[float, Result | None]]) -> Total:
        """Over each lab's weight and result. A lab with no result counts as nothing handed in."""
        counting = [(weight, result) for weight, result in labs if weight]
        earned = sum(weight * percent(result) for weight, result in counting if result)
        mean = earned / (sum(weight for weight, _result in counting) or 1)
        pending = any(result and result.pending for _weight, result in counting)
        return Total(points(mean), None if pending else self.of(mean))


def percent(result: Result) -> float:
    if not result.max_score:
        return 0.0 if any(check.status == "failed" for check in result.checks) else 100.0
    return 100 * result.score / result.max_score

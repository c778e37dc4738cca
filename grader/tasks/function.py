"""Fit a function of one variable, given by a formula."""

import ast
import operator
from functools import cache
from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator
from simpleeval import InvalidExpression, SimpleEval

from grader.i18n import _
from grader.message import msg
from grader.pictures import Picture, Plot, Series
from grader.tasks.base import Setting
from grader.tasks.candidates import Reading
from grader.tasks.claims import unknown_rows, wrong_labels
from grader.tasks.numeric import RANKED_ROWS, Numeric, column
from grader.tasks.scaling import Rows

HIDDEN_POINTS = 1000
FUNCTIONS = ("sin", "cos", "tan", "arcsin", "arccos", "arctan", "tanh", "exp", "log", "sqrt", "abs", "sign")
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: np.float_power,
    ast.USub: operator.neg,
}


def evaluate(formula: str, x: Rows) -> Rows:
    functions = {name: getattr(np, name) for name in FUNCTIONS}
    with np.errstate(all="ignore"):
        value = SimpleEval(OPERATORS, functions, {"x": x, "pi": np.pi, "e": np.e}).eval(formula)
    return np.asarray(np.zeros_like(x) + value)


@cache
def _points(formula: str, domain: tuple[float, float], seed: int | None) -> tuple[Rows, Rows]:
    """An even grid, or, with a seed, one random point in each step of a finer one."""
    if seed is None:
        x = np.linspace(*domain, RANKED_ROWS)
    else:
        shares = (
            np.arange(HIDDEN_POINTS) + np.random.default_rng(seed).random(HIDDEN_POINTS)
        ) / HIDDEN_POINTS
        x = domain[0] + (domain[1] - domain[0]) * shares
    return x[:, None], evaluate(formula, x)


@cache
def _line(formula: str, domain: tuple[float, float]) -> Rows:
    x, y = _points(formula, domain, None)
    return np.polyfit(x[:, 0], y, 1)


class FunctionFit(Numeric):
    exclusive_variants: ClassVar = True

    kind: Literal["function"]
    formula: str = Field(description="In `x`, with + - * / ** and " + ", ".join(FUNCTIONS) + ".")
    domain: tuple[float, float]
    noise: float = Field(0, ge=0, description="The deviation of the noise that students add to their sample.")

    @model_validator(mode="after")
    def _computable(self) -> Self:
        if self.domain[0] >= self.domain[1]:
            raise ValueError(_("`domain` must run from the lower end to the upper."))
        try:
            values = _points(self.formula, self.domain, None)[1]
        except (InvalidExpression, SyntaxError, TypeError, ArithmeticError) as error:
            raise ValueError(
                _("`formula` cannot be computed (a power is written **): {error}", error=error)
            ) from error
        if not np.isfinite(values).all():
            raise ValueError(_("`formula` is not defined on the whole `domain`."))
        return self

    def public(self, setting: Setting) -> tuple[Rows, Rows]:
        return _points(self.formula, self.domain, None)

    def hidden(self, setting: Setting) -> tuple[Rows, Rows]:
        return _points(self.formula, self.domain, setting.seed)

    def floor_answers(self, rows: Rows, setting: Setting) -> Rows:
        return np.polyval(_line(self.formula, self.domain), rows[:, 0])

    def verify(self, inputs: Rows, targets: Rows, setting: Setting) -> None:
        if inputs.shape[1] != 1 or targets.size != len(inputs) or targets.dtype.kind != "f":
            raise unknown_rows(len(inputs), len(inputs))
        allowed = 5 * self.noise + 0.01 * np.ptp(self.public(setting)[1])
        if wrong := int(np.sum(~(np.abs(targets.ravel() - evaluate(self.formula, inputs[:, 0])) <= allowed))):
            raise wrong_labels(wrong, len(inputs))

    def picture(self, reading: Reading, setting: Setting) -> Picture:
        x, y = self.public(setting)
        series = (
            Series(label=msg("target"), x=x[:, 0], y=y, style="dashed"),
            Series(label=msg("your network"), x=x[:, 0], y=column(reading.answer(x), len(x))),
        )
        return Plot(title=msg("The function and its fit"), series=series)

"""The rubric, reference solution and audit file that `grader new` writes."""

import ast
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from grader import datasets
from grader.datasets import Data, DataSet
from grader.errors import GraderError
from grader.i18n import _
from grader.rubric import lab_names
from grader.scaffold.files import render, write_new
from grader.scaffold.reading import reading
from grader.tasks.base import Setting
from grader.tasks.classification import Classification
from grader.tasks.function import FUNCTIONS, FunctionFit, evaluate

WITHHELD = 0.25
FEWEST_ROWS = 40
FEWEST_OF_A_CLASS = 4
NOISE = 0.05
"""Of a formula's own deviation."""


def from_data(
    name: str, file: Path, target: str | None, period: int | None, numeric: bool | None
) -> tuple[list[Path], str]:
    """A table of classes or of quantities, a series if it has a `period`, or a folder of pictures.

    Gives the files written, and how the data was understood.
    """
    spec = DataSet(file=file.absolute(), target=target, numeric=numeric, period=period, withhold=WITHHELD)
    data = _load(spec, file)
    entry: dict[str, Any] = {"file": file.as_posix(), "target": data.target, "numeric": numeric}
    values: dict[str, Any] = {"data": data}
    if period:
        kind = "forecast"
        entry |= {"target": data.columns[0], "period": period}
        history = min(max(2 * period, 8), len(data.public) // 2)
        values |= {"history": history, "window": min(max(period + 1, 4), history)}
    else:
        kind = "pictures" if file.is_dir() else "classification" if data.classes else "regression"
        _require_classes(data, file, pictures=file.is_dir())
        values |= {"zero": _zero(spec, data)} if kind == "classification" else {}
    entry = {key: value for key, value in entry.items() if value is not None} | {"withhold": WITHHELD}
    files = _write(name, kind, entry=entry, **values, **({} if file.is_dir() else reading(data)))
    return files, " ".join(_understood(data, series=bool(period)))


def _load(spec: DataSet, file: Path) -> Data:
    if not file.exists():
        raise GraderError(_("There is no file or folder {path}.", path=file))
    try:
        data = datasets.load(spec, 0)
    except GraderError as error:
        if spec.target or file.is_dir():
            raise
        hint = _("The last column is taken for the one to predict, unless --target names another.")
        raise GraderError(f"{error} {hint}") from error
    if len(data.public) + len(data.hidden) < FEWEST_ROWS:
        text = _("{file} is too small: it takes {n} rows or pictures to withhold some and measure on them.")
        raise GraderError(text.format(file=file, n=FEWEST_ROWS))
    if not file.is_dir():
        rows = np.concatenate([part.inputs.reshape(len(part), -1) for part in (data.public, data.hidden)])
        if rows.min() >= 0 and rows.any() and np.isclose(2 * rows, rows.sum(0), rtol=1e-3).all(1).any():
            raise GraderError(_("{file} has a row of totals. Delete it.", file=file))
    return data


def _understood(data: Data, *, series: bool) -> Iterator[str]:
    yield _(
        "Given to students: {given}. Withheld: {hidden}.", given=len(data.public), hidden=len(data.hidden)
    )
    if data.columns and not series:
        yield _("Inputs: {columns}.", columns=textwrap.shorten(", ".join(data.columns), 300))
    if data.columns:
        yield _("To predict: {column}.", column=data.target or data.columns[0])
    if data.classes:
        yield _("Classes: {classes}.", classes=textwrap.shorten(", ".join(data.classes), 300))


def from_formula(name: str, formula: str, domain: tuple[float, float]) -> list[Path]:
    formula = re.sub(r"^\s*(y|f\(x\))\s*=", "", formula).replace("^", "**").strip()
    try:
        FunctionFit(kind="function", formula=formula, domain=domain)
    except ValidationError as error:
        raise GraderError(error.errors()[0]["msg"].removeprefix("Value error, ")) from error
    x = np.linspace(*domain, 200)
    y = evaluate(formula, x)
    if np.std(y - np.polyval(np.polyfit(x, y, 1), x)) <= NOISE * np.std(y) + 1e-9:
        raise GraderError(_("On this domain the formula is nearly a straight line, which takes no network."))
    code = re.sub(rf"\b({'|'.join(FUNCTIONS)}|pi|e)\b", r"np.\1", ast.unparse(ast.parse(formula)))
    noise = float(f"{NOISE * np.std(y):.1g}")
    return _write(name, "function", formula=formula, code=code, domain=domain, noise=noise)


def _zero(spec: DataSet, data: Data) -> float:
    """The balanced accuracy at which marks end: at twice the error of the nearest class mean, or at a guess.

    On easy data no network clearly beats that mean, and an untrained one can be far better than a guess.
    """
    floor = Classification(kind="classification", data=spec).floor(Setting(task="main", alone=True, seed=0))
    return round(max(1 / len(data.classes), min(0.75, 2 * floor["balanced_accuracy"] - 1)), 2)


def _require_classes(data: Data, file: Path, *, pictures: bool) -> None:
    if len(data.classes) == 1 or (pictures and not data.classes):
        text = _("{file} needs two classes or more: values of the --target column, or folders of pictures.")
        raise GraderError(text.format(file=file))
    if len(data.classes) > len(data.public) / 3:
        text = _(
            "Nearly every row has a class of its own in “{column}”. Choose another column with --target."
        )
        raise GraderError(text.format(column=data.target or file))
    if data.classes:
        labels = np.concatenate([np.asarray(part.targets) for part in (data.public, data.hidden)])
        counts = np.bincount(labels, minlength=len(data.classes))
        if counts.min() < FEWEST_OF_A_CLASS:
            text = _("The class “{name}” has too few examples: {n}. Correct its spelling, or delete them.")
            raise GraderError(text.format(name=data.classes[counts.argmin()], n=counts.min()))


def _write(name: str, kind: str, **values: object) -> list[Path]:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise GraderError(
            _("A lab's name takes only letters, digits and hyphens: “{name}” will not do.", name=name)
        )
    if name.lower() in lab_names():
        raise GraderError(_("{name} is one of the grader's own labs. Choose another name.", name=name))
    files = {
        f"{name}.yaml": "rubric.yaml.jinja",
        f"{name}-reference.py": f"{kind}.py.jinja",
        f"{name}-reference.audit.yaml": "audit.yaml.jinja",
    }
    write_new({Path(file): render(source, name=name, kind=kind, **values) for file, source in files.items()})
    return list(map(Path, files))

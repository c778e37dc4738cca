"""The pandas call with which a reference reads a teacher's table, however that was saved."""

from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from grader import tables
from grader.datasets import Data
from grader.errors import GraderError
from grader.i18n import _


def reading(data: Data) -> dict[str, Any]:
    """The call's text and the columns' labels. It is tried on the served copy, which is what students get."""
    names = [*data.columns, *([data.target] if data.target else [])]
    path = data.folder / data.files[0]
    table = tables.read_table(path, is_header=lambda row: {*names} <= {cell.strip() for cell in row})
    options, labels = _layout(table, names)
    reader = pd.read_csv if table.dialect else pd.read_excel
    inputs, wanted = labels[: len(data.columns)], data.public.inputs.reshape(len(data.public), -1)
    numbers = inputs if data.classes else labels
    marks: list[dict[str, Any]] = [
        {},
        {"decimal": ","},
        {"thousands": ","},
        {"decimal": ",", "thousands": " "},
    ]
    # To pandas a class called "None" or "NA" is a gap.
    for mark, gaps in product(marks, [{}, {"keep_default_na": False, "na_values": [""]}]):
        with suppress(ValueError, KeyError):
            frame = reader(path, **options, **mark, **gaps).dropna(subset=labels)
            rows = frame[numbers].to_numpy(float)[:, : len(inputs)]
            if len(rows) == data.served and np.allclose(np.ptp(rows, 0), np.ptp(wanted, 0)):
                arguments = "".join(f", {name}={value!r}" for name, value in (options | mark | gaps).items())
                return {
                    "call": f"pd.{reader.__name__}({path.name!r}{arguments})",
                    "inputs": inputs,
                    "target": labels[-1],
                    "untidy": bool(data.classes) and frame[labels[-1]].nunique() > len(data.classes),
                }
    raise GraderError(
        _(
            "Students could not read {file} with pandas. Give each column a name of its own, "
            "and save the numbers with one decimal mark and no separators of thousands.",
            file=path.name,
        )
    )


def _layout(table: tables.Table, names: list[str]) -> tuple[dict[str, Any], list[Any]]:
    stripped = [[cell.strip() for cell in row] for row in table.grid]
    header = next((n for n, row in enumerate(stripped) if {*names} <= {*row}), None)
    options: dict[str, Any] = {}
    if header is None or all(name.isdigit() for name in names):
        # With no header, the columns go by their numbers.
        options["header"], skipped = None, 0
        labels: list[Any] = [int(name) - 1 if name.isdigit() else name for name in names]
    else:
        labels, skipped = [table.grid[header][stripped[header].index(name)] for name in names], header
    if dialect := table.dialect:
        skipped += bool(dialect.preamble)
        options |= {"sep": dialect.separator} if dialect.separator != "," else {}
        options |= {} if dialect.encoding.startswith("utf_8") else {"encoding": dialect.encoding}
    return options | ({"skiprows": skipped} if skipped else {}), labels

"""A teacher's table as rows, and its served copy in the form in which it was saved."""

import dataclasses
import unicodedata
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from grader import tables
from grader.datasets.published import encode
from grader.datasets.records import About, Order, Rows, Whole
from grader.datasets.spec import DataSet
from grader.errors import GraderError
from grader.i18n import _
from grader.tables import Table

MAX_CLASSES = 20
"""A column of whole numbers with more values than this is a quantity."""
_COUNTERS = ("", "id", "n", "no", "index", "rownames", "unnamed 0", "номер", "п п")


def read_own_table(spec: DataSet, path: Path) -> Whole:
    wanted = tables.plain(spec.target or "")
    is_header = (lambda row: wanted in map(tables.plain, row)) if wanted and not wanted.isdigit() else None
    table = _with_header(tables.read_table(path, is_header=is_header))
    if len(table.rows) < 2:
        raise GraderError(_("{file} has no rows of data under its header.", file=path.name))
    target = _target(table, spec.target)
    write = partial(_write, table)
    if spec.period:
        about = About(columns=(table.header[target],), period=spec.period)
        return Whole(rows=Rows(_numbers(table, target)), about=about, write=write)
    others = [index for index in range(len(table.header)) if index != target and any(table.column(index))]
    labels = [index for index in others if _names_rows(table, index)]
    inputs = [index for index in others if index not in labels]
    if not inputs:
        raise GraderError(
            _(
                "{file} has no numbers besides “{target}”. If it is a time series, give its `period`.",
                file=path.name,
                target=table.header[target],
            )
        )
    values = np.column_stack([_numbers(table, index) for index in inputs])
    classes, aliases, targets = _targets(table, target, spec.numeric)
    about = About(
        columns=tuple(table.header[index] for index in inputs),
        target=table.header[target],
        classes=classes,
        aliases=aliases,
    )
    names = tuple(table.column(labels[-1])) if labels else ()
    return Whole(rows=Rows(values, targets, names), about=about, write=write)


def _with_header(table: Table) -> Table:
    """A table that starts with its data gets the columns' numbers for their names."""
    cells = [cell for cell in table.header if cell]
    numbers = [tables.number(cell) for cell in cells]
    counted = len(numbers) > 2 and numbers[:-1] == list(range(len(numbers) - 1))
    if 2 * sum(number is not None for number in numbers) < len(cells) or counted or not table.rows:
        return table
    first = next(n for n in range(table.lines[0] - 1, 0, -1) if any(map(str.strip, table.grid[n - 1])))
    header = [str(index + 1) for index in range(len(table.header))]
    return dataclasses.replace(
        table, header=header, rows=[table.header, *table.rows], lines=[first, *table.lines]
    )


def _target(table: Table, name: str | None) -> int:
    index = table.find(name) if name else len(table.header) - 1
    if index is None:
        raise GraderError(
            _(
                "{file} has no column “{name}”. Set `target` in the rubric to one of: {columns}.",
                file=table.path.name,
                name=name,
                columns=", ".join(filter(None, table.header)),
            )
        )
    return index


def _names_rows(table: Table, index: int) -> bool:
    """A counter, a name or a date is no input: it differs in every row and tells nothing."""
    cells = table.column(index)
    if len(set(cells)) < 0.9 * len(cells):
        return False
    numbers = [tables.number(cell) for cell in cells]
    counter = tables.plain(table.header[index]) in _COUNTERS and all(cell.isdigit() for cell in cells)
    # A quantity with its unit, such as "5 kg", must be reported and not dropped.
    worded = all(number is None for number in numbers) and not any(
        tables.number(cell.strip("%$€₽£").partition(" ")[0]) is not None for cell in cells
    )
    return counter or worded


def _numbers(table: Table, index: int) -> NDArray[np.float64]:
    numbers = table.numbers(index)
    if None in numbers:
        raise _bad_cell(table, numbers.index(None), index)
    return np.array(numbers, np.float64)


def _bad_cell(table: Table, row: int, index: int) -> GraderError:
    place = {"file": table.path.name, "row": table.lines[row], "column": table.header[index]}
    if not table.rows[row][index]:
        return GraderError(
            _("{file}, row {row}: “{column}” is empty. Fill it in, or delete the row.", **place)
        )
    return GraderError(
        _(
            "{file}, row {row}: “{value}” in “{column}” is not a number. "
            "Write it as one (code categories as numbers), or delete the row or the column.",
            value=table.rows[row][index],
            **place,
        )
    )


def _class_key(cell: str) -> str:
    """Other signs count: “A+” is not “A”."""
    return unicodedata.normalize("NFKC", cell).casefold().removesuffix(".")


def _targets(
    table: Table, index: int, numeric: bool | None
) -> tuple[tuple[str, ...], dict[str, int], NDArray[np.generic]]:
    cells = table.column(index)
    if "" in cells:
        raise _bad_cell(table, cells.index(""), index)
    numbers = [number for number in table.numbers(index) if number is not None]
    if numeric is None:
        few = len(set(numbers)) <= MAX_CLASSES and all(number.is_integer() for number in numbers)
        numeric = 2 * len(numbers) > len(cells) and not few
    if numeric:
        return (), {}, _numbers(table, index)
    keys = [f"{number:g}" for number in numbers] if len(numbers) == len(cells) else map(_class_key, cells)
    targets = encode(keys)[1]
    spellings = dict(zip(cells, targets.tolist(), strict=True))
    classes = tuple(cells[first] for first in np.unique(targets, return_index=True)[1])
    return classes, {cell: target for cell, target in spellings.items() if cell not in classes}, targets


def _write(table: Table, folder: Path, order: Order) -> None:
    """Whatever else the file holds, such as another sheet, is left out: it may repeat the hidden rows."""
    lines = [*range(1, table.lines[0]), *(table.lines[row] for row in order)]
    if table.dialect:
        grid = [table.grid[line - 1] for line in lines]
        (folder / table.path.name).write_bytes(tables.write_csv(grid, table.dialect))
        return
    import openpyxl

    with table.path.open("rb") as file:
        sheet = openpyxl.load_workbook(file, read_only=True, data_only=True)[table.sheet]
        sheet.reset_dimensions()
        saved = list(sheet.values)
    book = openpyxl.Workbook(write_only=True)
    copy = book.create_sheet(table.sheet)
    for line in lines:
        copy.append(saved[line - 1])
    book.save(folder / table.path.name)

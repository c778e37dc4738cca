"""Served files, written so that their bytes depend on their content alone."""

import csv
import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from grader.datasets.records import About, Order, Rows, Whole


def write_csv(path: Path, header: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows([_cell(value) for value in line] for line in lines)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "NA" if np.isnan(value) else f"{value:.15g}"
    return value


def write_rows(path: Path, rows: Rows, about: About, order: Order, *, named: str = "") -> None:
    """A CSV of the rows' names under the heading `named`, their inputs, and their target."""
    header, lines = list(about.columns), rows.inputs[order].tolist()
    if named:
        header, lines = (
            [named, *header],
            [[rows.names[i], *line] for i, line in zip(order, lines, strict=True)],
        )
    if rows.targets is not None:
        header.append(about.target or "target")
        for line, target in zip(lines, rows.targets[order].tolist(), strict=True):
            line.append(about.classes[target] if about.classes else target)
    write_csv(path, header, lines)


def as_table(file: str, rows: Rows, about: About, *, named: str = "", fresh: int = 0) -> Whole:
    """A set that is served as one CSV."""

    def write(folder: Path, order: Order) -> None:
        write_rows(folder / file, rows, about, order, named=named)

    return Whole(rows=rows, about=about, write=write, fresh=fresh)


def write_lines(path: Path, head: Sequence[str], lines: Sequence[str], order: Order) -> None:
    """A published text file, with its own spelling of every row."""
    path.write_bytes("".join(f"{line}\n" for line in [*head, *(lines[i] for i in order)]).encode())


def zipped(members: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()

"""Readers of the published tables, series and texts. Each says how its served copy is written."""

import csv
import shutil
import string
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from grader.datasets.records import About, Order, Rows, Whole
from grader.datasets.writing import as_table, write_csv, write_lines, write_rows, zipped


def encode(labels: Iterable[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """The classes in their order of appearance, and each label's index among them."""
    indexes: dict[str, int] = {}
    targets = np.array([indexes.setdefault(str(label), len(indexes)) for label in labels])
    return tuple(indexes), targets


def _indexed(*spellings: Sequence[str]) -> dict[str, int]:
    return {name: index for names in spellings for index, name in enumerate(names)}


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def _read_r(path: Path) -> Any:
    import rdata

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Unknown encoding")
        return rdata.read_rda(path)


def _axis(matrix: Any, axis: int) -> tuple[str, ...]:
    return tuple(map(str, matrix.coords[matrix.dims[axis]].values))


def vertebral(dat: Path, arff: Path) -> Whole:
    lines, weka = _lines(dat), _lines(arff)
    head, precise = weka[: -len(lines)], weka[-len(lines) :]
    columns = tuple(line.split()[1] for line in head if line.endswith("numeric"))
    classes, targets = encode(line.split()[-1] for line in lines)

    def write(folder: Path, order: Order) -> None:
        write_lines(folder / "column_3C.dat", [], lines, order)
        write_lines(folder / "column_3C_weka.arff", head, precise, order)
        # The same names and rows as the archive's two-class files, where DH and SL are one class.
        two = [line.replace("DH", "AB").replace("SL", "AB") for line in lines]
        write_lines(folder / "column_2C.dat", [], two, order)
        two_head = [
            line.replace("Hernia, Spondylolisthesis", "Abnormal").replace("3C", "2C") for line in head
        ]
        two = [
            line.replace("Hernia", "Abnormal").replace("Spondylolisthesis", "Abnormal") for line in precise
        ]
        write_lines(folder / "column_2C_weka.arff", two_head, two, order)
        archive = zipped({path.name: path.read_bytes() for path in sorted(folder.iterdir())})
        for name in ("vertebral+column.zip", "vertebral_column_data.zip"):
            (folder / name).write_bytes(archive)
        # Kaggle's copies.
        write_lines(folder / "column_3C_weka.csv", [",".join((*columns, "class"))], precise, order)
        write_lines(folder / "column_2C_weka.csv", [",".join((*columns, "class"))], two, order)

    aliases = _indexed(("Hernia", "Spondylolisthesis", "Normal"), ("Disk Hernia",))
    return Whole(
        rows=Rows(np.array([line.split()[:-1] for line in lines], float), targets),
        about=About(columns=columns, target="class", classes=classes, aliases=aliases),
        write=write,
    )


def letters(name: str, path: Path) -> Whole:
    matrix = _read_r(path)["snnsData"][f"{name}.pat"]
    rows = Rows(np.asarray(matrix, float), names=tuple(string.ascii_uppercase))
    about = About(columns=_axis(matrix, 1), image=(matrix.shape[1] // 5, 5))

    def write(folder: Path, order: Order) -> None:
        write_rows(folder / f"{name}.csv", rows, about, order)
        _copy_if_whole(path, folder, order, len(rows))

    return Whole(rows=rows, about=about, write=write)


def _copy_if_whole(path: Path, folder: Path, order: Order, total: int) -> None:
    """R's own file holds every row, so it is served only where nothing is withheld."""
    if np.array_equal(order, np.arange(total)):
        shutil.copyfile(path, folder / path.name)


def series(name: str, start: float, period: int, path: Path) -> Whole:
    header, *lines = csv.reader(_lines(path))
    table = np.array(lines, float)
    values = table[:, header.index(name) if name in header else 0]

    def write(folder: Path, order: Order) -> None:
        times = start + order / period
        write_csv(folder / f"{name}.csv", ["time", "value"], np.c_[times, values[order]].tolist())
        if len(header) > 1:
            write_csv(folder / path.name, ["time", *header], np.c_[times, table[order]].tolist())

    return Whole(rows=Rows(values), about=About(columns=("value",), period=period), write=write)


def wine_quality(path: Path) -> Whole:
    head, *lines = _lines(path)
    header, *cells = csv.reader([head, *lines], delimiter=";")
    table = np.array(cells, float)
    return Whole(
        rows=Rows(table[:, :-1], table[:, -1]),
        about=About(columns=tuple(header[:-1]), target=header[-1]),
        strata=table[:, -1],
        write=lambda folder, order: write_lines(folder / path.name, [head], lines, order),
    )


def europe(path: Path) -> Whole:
    head, *lines = _lines(path)
    header, *cells = csv.reader([head, *lines])
    return Whole(
        rows=Rows(np.array([row[1:] for row in cells], float), names=tuple(row[0] for row in cells)),
        about=About(columns=tuple(header[1:])),
        write=lambda folder, order: write_lines(folder / "europe.csv", [head], lines, order),
    )


def yeast(path: Path) -> Whole:
    parts = _read_r(path)["yeast"]
    columns: tuple[str, ...] = ()
    groups = {}
    for name in ("alpha", "cdc15", "cdc28", "elu", "cln", "clb"):
        groups[name] = tuple(range(len(columns), len(columns) + parts[name].shape[1]))
        columns += _axis(parts[name], 1)
    classes, targets = encode(parts["class"])
    rows = Rows(np.hstack([parts[name].values for name in groups]), targets, _axis(parts["alpha"], 0))
    about = About(columns=columns, target="class", classes=classes, groups=groups)

    def write(folder: Path, order: Order) -> None:
        write_rows(folder / "yeast.csv", rows, about, order, named="gene")
        _copy_if_whole(path, folder, order, len(rows))

    return Whole(rows=rows, about=about, write=write)


def wines(path: Path) -> Whole:
    parts = _read_r(path)
    classes, targets = encode(parts["vintages"])
    aliases = _indexed(("class_0", "class_1", "class_2"))
    about = About(columns=_axis(parts["wines"], 1), target="vintage", classes=classes, aliases=aliases)
    return as_table("wines.csv", Rows(np.asarray(parts["wines"], float), targets), about)


def iris() -> Whole:
    from sklearn.datasets import load_iris

    rows = Rows(*load_iris(return_X_y=True))
    classes = ("setosa", "versicolor", "virginica")
    uci = [f"Iris-{name}" for name in classes]
    columns = ("sepal_length", "sepal_width", "petal_length", "petal_width")
    about = About(columns=columns, target="species", classes=classes, aliases=_indexed(uci))

    def write(folder: Path, order: Order) -> None:
        write_rows(folder / "iris.csv", rows, about, order)
        lines = [
            [*row, uci[c]] for row, c in zip(rows.inputs.tolist(), np.asarray(rows.targets), strict=True)
        ]
        write_lines(folder / "iris.data", [], [",".join(map(str, line)) for line in lines], order)

    return Whole(rows=rows, about=about, write=write)


def digits() -> Whole:
    from sklearn.datasets import load_digits

    found = load_digits()
    about = About(
        columns=tuple(found.feature_names), target="digit", classes=tuple(string.digits), image=(8, 8)
    )
    return as_table("digits.csv", Rows(found.data, found.target), about)


def corpus(name: str, path: Path) -> Whole:
    text = path.read_text(encoding="utf-8-sig")

    def write(folder: Path, order: Order) -> None:
        (folder / f"{name}.txt").write_bytes(text.encode())

    return Whole(rows=Rows(np.empty((0, 0))), about=About(text=text), write=write)

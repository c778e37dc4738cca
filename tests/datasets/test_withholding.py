"""No hidden row reaches a job, and the served copy keeps the published shape."""

import csv
import gzip
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import datasets
from grader.datasets import DataSet
from grader.datasets.records import About, Rows, Whole
from grader.datasets.withholding import split
from grader.errors import GraderError
from grader.rubric import load_lab


def whole(inputs, targets):
    about = About(classes=tuple(map(str, range(max(targets) + 1))))
    return Whole(rows=Rows(np.array(inputs, float)[:, None], np.array(targets)), about=about, write=None)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, 25), st.integers(0, 3)), min_size=2, max_size=60),
    st.floats(0.05, 0.95),
    st.integers(0, 2**40),
)
def test_any_split_hides_twins_together_and_keeps_each_places_class(rows, share, seed):
    inputs, targets = map(np.array, zip(*rows, strict=True))
    try:
        order, hidden = split(whole(inputs, targets), share, seed)
    except GraderError:
        return
    assert not set(inputs[order]) & set(inputs[hidden])
    assert np.array_equal(targets[order], targets)
    assert np.array_equal(np.flatnonzero(order != np.arange(len(rows))), hidden)


def test_the_split_is_pinned_and_follows_the_seed():
    # Baselines are made on the split: if this changes, raise ROWS_VERSION and make them again.
    data = whole(range(20), [0, 1] * 10)
    assert split(data, 4, 0)[1].tolist() == [1, 8, 18, 19]
    assert split(data, 4, 1)[1].tolist() != [1, 8, 18, 19]


@pytest.mark.parametrize(("targets", "count", "cure"), [([0, 0, 1], 3, "Lower"), ([0, 1, 2], 1, "Add rows")])
def test_impossible_split(targets, count, cure):
    with pytest.raises(GraderError, match=cure):
        split(whole(range(3), targets), count, 0)


def numbers(text):
    """The numbers of each line, in any of the served spellings."""
    for line in text.splitlines():
        cells = line.replace(",", " ").replace(";", " ").split()
        yield tuple(round(float(cell), 2) for cell in cells if cell.lstrip("-")[:1].isdigit())


def texts(folder):
    for path in folder.iterdir():
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from (archive.read(name).decode() for name in archive.namelist())
        else:
            yield path.read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "total"),
    [("vertebral", 310), ("wine-red", 1599), ("wines", 177), ("iris", 150), ("digits", 1797), ("europe", 28)],
)
def test_no_served_file_of_a_table_holds_a_hidden_row(need, source, total):
    need(source)
    data = datasets.load(DataSet(source=source, withhold=0.3), 0)
    width = data.hidden.inputs.shape[1]
    served = {row[:width] for text in texts(data.folder) for row in numbers(text)}
    hidden, public = (
        {tuple(round(x, 2) for x in row) for row in part.inputs.tolist()}
        for part in (data.hidden, data.public)
    )
    assert public <= served
    assert not served & (hidden - public)
    assert not set(map(bytes, data.hidden.inputs)) & set(map(bytes, data.public.inputs))
    assert data.served == total == len(data.public) + len(data.hidden)
    assert len(data.hidden) == pytest.approx(0.3 * total, rel=0.15)


@pytest.mark.parametrize("source", ["a10", "resshort"])
def test_a_series_loses_its_tail_in_every_file(source):
    spec = DataSet(source=source, withhold=24)
    data, folder = datasets.load(spec, 0), datasets.serve([spec], 0)
    assert len(data.hidden) == 24
    for name in data.files:
        rows = list(csv.DictReader((folder / name).read_text().splitlines()))
        assert [float(row.get(source) or row["value"]) for row in rows] == pytest.approx(data.public.inputs)
    # Another variant's series is served too, and keeps its own tail hidden.
    assert len((folder / "qgas.csv").read_text().splitlines()) == 1 + 218 - 12


def test_digits_are_withheld_from_both_forms(need):
    need("mnist")
    (spec,) = load_lab("mnist-mlp").data_sets()
    data = datasets.load(spec, 0)
    hidden = set(map(bytes, data.hidden.inputs))
    with np.load(data.folder / "mnist.npz") as arrays:
        for part, file, size in (("x_train", "train", 60000), ("x_test", "t10k", 10000)):
            pictures = arrays[part].reshape(size, 784)
            assert hidden.isdisjoint(map(bytes, pictures))
            packed = (data.folder / "mnist" / f"{file}-images-idx3-ubyte.gz").read_bytes()
            assert gzip.decompress(packed)[16:] == pictures.tobytes()


def test_pictures_are_withheld(need):
    need("pets")
    data = datasets.load(DataSet(source="pets", withhold=0.3), 0)
    served = [path.read_bytes() for path in data.folder.rglob("*.jpg")]
    assert (len(served), len(data.hidden)) == (200, 60)
    assert set(served) == {path.read_bytes() for path in data.public.paths}
    assert set(served).isdisjoint(path.read_bytes() for path in data.hidden.paths)


@pytest.mark.parametrize("source", ["roman-numerals", "telemetry"])
def test_generated_hidden_rows_are_fresh(source):
    data = datasets.load(DataSet(source=source), 0)
    assert set(map(bytes, data.hidden.inputs)).isdisjoint(map(bytes, data.public.inputs))
    assert set(data.hidden.targets) == set(data.public.targets) == set(range(len(data.classes)))


def test_two_tasks_cannot_give_away_each_others_rows():
    with pytest.raises(GraderError, match=r"iris\.csv"):
        datasets.serve([DataSet(source="iris", withhold=0.3), DataSet(source="iris")], 0)

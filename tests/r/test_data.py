"""The course's data sets, loaded in R's own ways, hold the served rows and no others."""

import numpy as np
import pytest

from grader import datasets
from grader.datasets import DataSet
from tests.r.helpers import errors, reported

pytestmark = pytest.mark.r


def rows_of(table):
    return {tuple(row) for row in np.nan_to_num(np.asarray(table, float), nan=-99).round(6)}


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("iris", "rows <- iris[1:4]"),
        ("wines", "data(wines); rows <- wines"),
        ("yeast", "data(yeast); rows <- with(yeast, cbind(alpha, cdc15, cdc28, elu, cln, clb))"),
        ("letters_auto", "data(snnsData); rows <- snnsData$letters_auto.pat"),
        ("vertebral", 'rows <- read.table("https://example.org/data/column_3C.dat")[1:6]'),
    ],
)
def test_withheld_rows_are_not_there(run, need, source, code):
    need(source)
    spec = DataSet(source=source, withhold=0.2)
    evidence, data = run(f"{code}\nreported <- list(rows = rows)", data=[spec]), datasets.load(spec, 0)
    assert not errors(evidence)
    rows = reported(evidence)["rows"].array
    assert len(data.hidden) > 0
    assert len(rows) == len(data.public) + len(data.hidden)
    assert rows_of(rows) == rows_of(data.public.inputs)


def test_a_series_ends_where_its_tail_begins(run):
    spec = DataSet(source="resshort", withhold=24)
    evidence = run(
        """
        data(departures, package = "fpp2")
        reported <- list(values = c(departures[, 4]), period = frequency(departures))
        reported$begins <- start(fpp2::qgas)
        """,
        data=[spec],
    )
    said = reported(evidence)
    assert np.allclose(said["values"].array, datasets.load(spec, 0).public.inputs)
    assert (said["begins"].array.tolist(), said["period"].array) == ([1956, 1], 12)
    assert {"resshort.csv", "qgas.csv"} <= set(evidence.value("", "opened").words)
    assert "qcement.csv" not in evidence.value("", "opened").words


def test_asking_whether_a_file_exists_is_not_reading_it(run):
    evidence = run(
        'stopifnot(file.exists("qgas.csv")); x <- read.csv("a10.csv")', data=[DataSet(source="a10")]
    )
    assert (evidence.outcome, evidence.value("", "opened").words) == ("finished", ("a10.csv",))


def test_the_file_chosen_is_one_not_loaded_yet(run):
    sets = [DataSet(source="yeast"), DataSet(source="iris")]
    evidence = run("data(yeast); reported <- list(name = basename(file.choose()))", data=sets)
    assert reported(evidence)["name"].words == ("iris.csv",)

"""Where data comes from, a teacher's own, and `grader data`. None of it needs GRADER_DATA or a network."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner
from PIL import Image

from grader import datasets
from grader.cli import cli
from grader.datasets import DataSet, published
from grader.datasets.catalogue import Source
from grader.datasets.pinned import Pinned, content_digest
from grader.errors import GraderError


@pytest.fixture(autouse=True)
def bare(tmp_path, monkeypatch):
    monkeypatch.delenv("GRADER_DATA", raising=False)
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.chdir(tmp_path)


def grader(*words):
    return CliRunner().invoke(cli, words, env={"COLUMNS": "200"})


@pytest.fixture
def publisher(tmp_path, monkeypatch):
    """A source named `poem`, pinned to a file on a server of our own."""
    file = tmp_path / "site" / "poem.txt"
    file.parent.mkdir()
    file.write_bytes(b"one two\nthree\n")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=file.parent)) as server:
        threading.Thread(target=partial(server.serve_forever, 0.01), daemon=True).start()
        pinned = Pinned(
            "text/poem.txt", f"http://127.0.0.1:{server.server_port}/poem.txt", content_digest(file)
        )
        source = Source("poem.txt", "CC0", "nobody", partial(published.corpus, "poem"), (pinned,))
        monkeypatch.setitem(datasets.SOURCES, "poem", source)
        yield file
        server.shutdown()


def test_bundled_sources_need_nothing():
    bundled = [name for name, source in datasets.SOURCES.items() if not any(f.url for f in source.files)]
    assert {"wine-red", "letters_auto", "calls", "yeast", "iris", "telemetry"} <= set(bundled)
    for name in set(bundled) - {"photos"}:
        data = datasets.load(DataSet(source=name), 0)
        assert len(data.public) > 20
        assert (data.folder / datasets.SOURCES[name].main).is_file()


def test_a_download_is_kept(publisher):
    assert not datasets.at_hand("poem")
    assert grader("data", "fetch", "poem").exit_code == 0
    publisher.unlink()
    assert datasets.load(DataSet(source="poem"), 1).text == "one two\nthree\n"


def test_missing_data_names_both_cures(publisher):
    publisher.unlink()
    result = grader("data", "fetch", "poem")
    assert result.exit_code == 2
    assert all(cure in result.output for cure in ("grader data fetch poem", "GRADER_DATA", "text/poem.txt"))


def test_a_wrong_download_is_refused_and_not_kept(publisher):
    right = publisher.read_bytes()
    publisher.write_bytes(b"<html>Log in to this network</html>")
    with pytest.raises(GraderError, match="poem"):
        datasets.load(DataSet(source="poem"), 0)
    assert not datasets.at_hand("poem")
    publisher.write_bytes(right)
    assert datasets.load(DataSet(source="poem"), 0).text


def test_a_local_copy_may_differ_in_line_ends_and_in_nothing_else(publisher, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DATA", str(tmp_path))
    (copy := tmp_path / "text" / "poem.txt").parent.mkdir()
    copy.write_bytes(b"one two\r\nthree")
    assert datasets.load(DataSet(source="poem"), 0).text.split() == ["one", "two", "three"]
    copy.write_bytes(b"one two\nfour\n")
    with pytest.raises(GraderError, match="not the published file"):
        datasets.load(DataSet(source="poem"), 1)
    assert copy.exists()


def test_fetch_goes_on_past_a_source_that_fails(publisher):
    publisher.unlink()
    result = grader("data", "fetch", "poem", "a10")
    assert (result.exit_code, "a10: ready" in result.output) == (2, True)


def test_listing_tells_what_is_at_hand():
    rows = {line.split()[0]: line.split() for line in grader("data").output.splitlines() if line.strip()}
    assert (rows["mnist"][1:3], rows["a10"][1:3]) == (["mnist.npz", "no"], ["a10.csv", "yes"])


def test_write_gives_the_served_copy_with_its_credit():
    assert grader("data", "write", "lab6", "-o", "out").exit_code == 0
    lines = Path("out/winequality-red.csv").read_text().splitlines()
    original = datasets.SOURCES["wine-red"].files[0].find().read_text().splitlines()
    assert len(lines) == len(original)
    assert set(lines) < set(original)
    assert "Cortez" in Path("out/CREDITS.txt").read_text("utf-8")


ROWS = [[n + 0.5, n * n, "ab"[n % 2]] for n in range(12)]


def table(separator=",", decimal=".", head="", end="\n", encoding="utf-8"):
    lines = [separator.join(str(c).replace(".", decimal) for c in row) for row in [["x", "y", "сорт"], *ROWS]]
    Path("own.csv").write_bytes((head + end.join(lines) + end * 2).encode(encoding))
    return Path("own.csv")


def sheet():
    book = openpyxl.Workbook()
    for row in [["x", "y", "сорт"], *ROWS]:
        book.active.append(row)
        book.create_sheet().append(row)
    book.save("own.xlsx")
    return Path("own.xlsx")


@pytest.mark.parametrize(
    "save",
    [table, partial(table, ";", ",", "Table 1\r\n\r\n", "\r\n", "utf-8-sig"), partial(table, "\t"), sheet],
)
def test_own_table_is_withheld_however_it_was_saved(save):
    data = datasets.load(DataSet(file=save(), target="Сорт", withhold=4), 0)
    assert (data.columns, data.classes) == (("x", "y"), ("a", "b"))
    assert sorted([*data.public.inputs.tolist(), *data.hidden.inputs.tolist()]) == [row[:2] for row in ROWS]
    served = datasets.load(DataSet(file=data.folder / data.files[0], target="Сорт"), 0).public.inputs
    assert (len(served), len(data.hidden)) == (12, 4)
    assert np.array_equal(np.unique(served, axis=0), data.public.inputs)
    if save is sheet:
        assert len(openpyxl.load_workbook(data.folder / "own.xlsx").sheetnames) == 1


def test_one_class_spelt_in_several_ways():
    cells = ["йод", "Йод", "и\u0306од", "йод.", "A", "A+"]
    Path("own.csv").write_text("x,kind\n" + "".join(f"{n}.5,{c}\n" for n, c in enumerate(cells)), "utf-8")
    assert datasets.load(DataSet(file=Path("own.csv")), 0).public.targets.tolist() == [0, 0, 0, 0, 1, 2]


def test_own_table_is_read_again_when_it_changes():
    spec = DataSet(file=table())
    before = datasets.fingerprint(spec)
    assert datasets.fingerprint(DataSet(file=table(end="\r\n"))) == before
    Path("own.csv").write_text("x,y,kind\n1,2,a\n3,4,b\n")
    assert datasets.fingerprint(spec) != before
    assert len(datasets.load(spec, 0).public) == 2


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        ("x,kind\n1,a\n5 kg,b\n", None, "row 3: “5 kg”"),
        ("x,kind\n1,a\n,b\n2,a\n", None, "row 3: “x” is empty"),
        ("x,kind\n1,a\n2,b\n", "sort", "x, kind"),
        ("x,kind\n", None, "no rows"),
    ],
)
def test_own_table_that_cannot_be_read_names_the_place(text, target, cause):
    Path("own.csv").write_text(text)
    with pytest.raises(GraderError, match=cause):
        datasets.load(DataSet(file=Path("own.csv"), target=target), 0)


def test_own_pictures():
    for n in range(8):
        (folder := Path("leaves", ("oak", "elm")[n % 2])).mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (9, 5), (30 * n, 0, 0)).save(folder / f"{n}.png")
    Path("leaves/oak/._0.png").write_bytes(b"macOS")
    data = datasets.load(DataSet(file=Path("leaves"), withhold=2), 0)
    served = [path.read_bytes() for path in data.folder.rglob("*.png")]
    assert (data.classes, len(served), len(set(served))) == (("elm", "oak"), 8, 6)
    assert set(served).isdisjoint(path.read_bytes() for path in data.hidden.paths)

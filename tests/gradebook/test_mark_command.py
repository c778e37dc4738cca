import json
import shlex
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from grader.cli import cli
from tests.gradebook.samples import DEFENCE, SINE, check, doubted, graded


@pytest.fixture
def mark(book, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    book.record(SINE, graded("sample-01", checks=[check("runs", 20, 20), doubted(70), DEFENCE]))
    book.record(SINE, graded("sample-02", "a", 60, DEFENCE, name="[red]Образец\x1b[2J ::notice::"))

    def run(line="", code=0):
        result = CliRunner().invoke(cli, ["mark", *shlex.split(line)], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


def reported(book):
    results = json.loads((book.folder / "sine" / "results.json").read_text(encoding="utf-8"))["results"]
    return {result["student"]: (result["score"], result["pending"]) for result in results}


def test_settling_rewrites_the_reports(book, mark):
    listing = mark()
    assert "With --accept: 70 / 80" in listing
    assert "[red]Образец" in listing
    assert "\x1b" not in listing
    assert "::notice::" not in listing
    assert "Still waiting: defence" in mark("sample-01 --accept --comment 'Looked at it.'")
    assert reported(book) == {"sample-01": (90, True), "sample-02": (80, True)}
    mark("sample-02 defence fail")
    mark("--everyone defence pass")
    assert reported(book) == {"sample-01": (90, False), "sample-02": (0, False)}
    assert "Nothing is pending" in mark()
    assert "Looked at it." in mark("sample-01")
    assert "Undone: defence: failed" in mark("sample-02 --undo")
    assert reported(book)["sample-02"] == (80, True)
    assert "Undone: defence: failed" in mark("sample-02 --history")
    mark("--forget sample-02")
    assert list(reported(book)) == ["sample-01"]


def test_a_mark_is_kept_when_the_reports_cannot_be_written(book, mark):
    (book.folder / "sine").write_bytes(b"")
    assert "The mark is saved" in mark("sample-02 loss 10", 2)
    assert book.results("sine")[1].result.score == 30


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sample-01 loss", "Give POINTS"),
        ("sample 01 loss 5", "in quotes"),
        ("sample-01 loss 5 --accept", "either"),
        ("sample-01 loss 5 --undo", "only STUDENT"),
        ("sample-01 --forget x.zip", "its own value"),
        ("--comment hello", "Name the student"),
        ("--everyone --accept", "name the check"),
        ("--everyone runs 5", "waits on"),
        ("--forget .", "came from"),
        ("sample-01 --attempt 2", "from 1 to 1"),
        ("sample-01 --lab lab9", "graded labs"),
        ("--out nowhere", "no gradebook"),
    ],
)
def test_an_unclear_command_changes_nothing(book, mark, line, words):
    assert words in mark(line, 2)
    assert book.history("sine", "sample-01") == []


def test_review_prints_an_address_that_answers(mark):
    command = [sys.executable, "-m", "grader", "review", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with build_opener(ProxyHandler({})).open(server.stdout.readline().split()[-1]) as page:
                assert "Pending: 2 of 2" in page.read().decode()
        finally:
            server.terminate()

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import cli
from grader.sandbox import Sandbox

SAMPLES = Path(__file__).parents[2] / "submissions"


@pytest.fixture
def grader(tmp_path, monkeypatch):
    """The command, in an empty folder. An exception that would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return lambda *words: CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def hand_in(tmp_path):
    """Puts a sample, or a text, into class/ under a student's name."""

    def hand_in(name, sample=None, text=None):
        (tmp_path / "class").mkdir(exist_ok=True)
        if sample:
            return Path(shutil.copy(SAMPLES / sample, tmp_path / "class" / name))
        (tmp_path / "class" / name).write_text(text, encoding="utf-8")
        return tmp_path / "class" / name

    return hand_in


@pytest.fixture
def grade(grader, confinement):
    """Grades class/, and gives results.json by student, with the checks by id."""

    def grade(lab, *options, sandbox=confinement, out="grades"):
        done = grader(
            "grade",
            "class",
            "--lab",
            lab,
            "--sandbox",
            sandbox,
            "--allow-copies",
            "-j",
            1,
            "--out",
            out,
            *options,
        )
        assert done.exit_code == 0, done.output
        (file,) = Path(out).glob("*/results.json")
        results = json.loads(file.read_text(encoding="utf-8"))["results"]
        return {r["student"]: r | {"checks": {c["id"]: c for c in r["checks"]}} for r in results}

    return grade


@pytest.fixture
def runs(monkeypatch):
    """Every order that reached a sandbox."""
    orders, run = [], Sandbox.run
    monkeypatch.setattr(Sandbox, "run", lambda self, order: orders.append(order) or run(self, order))
    return orders

import json
import os
import re
import subprocess
import sys
import webbrowser
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from grader.cli import cli
from grader.errors import GraderError
from grader.evidence import CellError
from grader.measurements import Measurements
from grader.rubric import BUILT_IN, load_lab
from grader.selfcheck import console, open_session, session
from grader.selfcheck.libraries import to_install
from grader.starter import write_starter
from tests.selfcheck.work import GOOD, WEAK, save, statuses


@pytest.fixture(autouse=True)
def at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*arguments):
    return CliRunner().invoke(cli, ["check", *map(str, arguments)], catch_exceptions=False)


def test_the_file_alone_is_enough_and_every_output_is_written(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    done = check(save(tmp_path / "my.ipynb", GOOD), "--open", "--junit", "junit.xml")
    assert done.exit_code == 0, done.output
    assert "needed at most" in done.stdout
    assert "The automatic checks are passed." in done.stdout
    assert opened == [(tmp_path / "my.report.html").resolve().as_uri()]
    assert "Готово" in (tmp_path / "my.report.html").read_text(encoding="utf-8")
    assert ElementTree.parse("junit.xml").find("testsuite").get("name") == "sine"


def test_a_weak_network_exits_with_1_and_json_is_all_that_is_printed(tmp_path):
    done = check(save(tmp_path / "my.py", WEAK), "--json")
    (result,) = json.loads(done.stdout)["results"]
    assert (done.exit_code, result["passed"], statuses(result)["sine.loss"]) == (1, False, "failed")


def test_what_only_the_teacher_marks_is_named_and_fails_nothing(tmp_path):
    rubric = (BUILT_IN / "sine.yaml").read_text(encoding="utf-8")
    defence = "  defence: {kind: manual, title: Oral defence, points: 100, gate: true}\n"
    (tmp_path / "own.yaml").write_text(rubric + defence, encoding="utf-8")
    done = check(save(tmp_path / "work/my.py", GOOD), "--lab", "own.yaml")
    assert done.exit_code == 0, done.output
    assert "Only the teacher can decide: Oral defence." in done.stdout


@pytest.mark.parametrize(
    ("name", "code", "arguments", "words"),
    [
        ("my.py", "x = 1", [], "Give --lab"),
        ("my.py", 'LAB = "own.yaml"', [], "Give --lab"),
        ("my.py", 'LAB = "sinus"', [], "There is no lab"),
        ("my.py", GOOD, ["--variant", "40"], "no variant 40"),
        ("my.txt", GOOD, ["--lab", "sine"], "There is no program"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cure(tmp_path, name, code, arguments, words):
    done = check(save(tmp_path / name, code), *arguments)
    assert done.exit_code == 2
    assert words in done.stderr


def test_a_check_left_in_the_hand_in_does_nothing(tmp_path):
    cells = (
        "from grader.notebook import check\ncheck()",
        "!grader check my.ipynb",
        "from subprocess import *\nimport sys\ncheck_call([sys.executable, '-m', 'grader', 'check', 'x'])",
    )
    done = check(save(tmp_path / "my.ipynb", GOOD, *cells), "--json", "--sandbox", "none")
    assert json.loads(done.stdout)["results"][0]["run"] == "finished", done.stdout


def test_with_no_bubblewrap_the_default_is_unconfined_and_never_docker(monkeypatch):
    asked, real = [], session.open_sandbox

    def without_bubblewrap(kind, **settings):
        asked.append(kind)
        if kind == "bubblewrap":
            raise GraderError("not installed")
        return real(kind, **settings)

    monkeypatch.setattr(session, "open_sandbox", without_bubblewrap)
    monkeypatch.setattr(session, "can_fork", lambda: True)
    with open_session(load_lab("sine")) as opened:
        assert (opened.sandbox.kind, asked) == ("none", ["bubblewrap", "none"])


def test_it_works_with_no_fork_and_no_utf8(tmp_path):
    plain = {"GRADER_NO_FORK": "1", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    # The host is left as on Windows, once the libraries that know they are on Linux are loaded.
    windows = """
import os, sys, platformdirs, psutil
for name in ("fork", "geteuid", "getuid", "chown", "setsid", "killpg"):
    vars(os).pop(name, None)
sys.modules.update(dict.fromkeys(("fcntl", "grp", "pwd", "resource")))
from grader.cli import main
main()
"""
    command = [sys.executable, "-c", windows, "--lang", "ru", "check", "--html", "r.html"]
    path = save(tmp_path / "my work/my.ipynb", GOOD)
    done = subprocess.run([*command, path], env=os.environ | plain, capture_output=True, check=False)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
    assert b"60 / 60" in done.stdout
    assert "Готово" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_starter_names_its_lab_and_variant_and_earns_nothing(tmp_path):
    write_starter(load_lab("lab1"), 7, "python", tmp_path / "my.ipynb")
    done = check("my.ipynb", "--json")
    document = json.loads(done.stdout)
    (result,) = document["results"]
    assert (done.exit_code, document["lab"]) == (1, "lab1-approximation")
    assert (result["variant"], result["score"], result["pending"]) == (7, 0, False)


def test_only_a_library_that_the_teacher_has_is_offered_for_installing():
    def offered(*modules):
        errors = {
            cell: CellError(name="ModuleNotFoundError", text="", missing_library=module)
            for cell, module in enumerate(modules)
        }
        return [
            re.match(r"[a-z]+", name)[0] for name in to_install(Measurements(run="failed", errors=errors))
        ]

    assert offered("keras", "tensorflow", "minisom", "torhc", "pytest") == ["minisom", "tensorflow"]
    assert offered("torchvision") == ["torch"]
    assert offered() == []


def test_watch_follows_each_save_of_the_program_and_its_module(tmp_path, monkeypatch, capsys):
    path, module = save(tmp_path / "my.py", "from model import answer"), save(tmp_path / "model.py", WEAK)
    wait = console._wait_for_save

    def edits():
        yield save(module, GOOD + "\n")
        yield path.unlink()
        yield save(path, "from model import answer  # again")
        raise KeyboardInterrupt

    def edit_then_wait(seen, steps=edits()):  # noqa: B008
        assert console._stamps(seen) == seen, "writing the report must not count as a save"
        next(steps)
        assert console._stamps(seen) != seen
        wait(seen)

    monkeypatch.setattr(console, "_wait_for_save", edit_then_wait)
    with open_session(load_lab("sine"), keep_warm=True) as opened:
        assert console.watch(opened, path, console.Outputs(html=tmp_path / "r.html")) == 0
    printed = capsys.readouterr()
    verdicts = [line for line in printed.out.splitlines() if line.startswith("The automatic")]
    assert ["not" in line for line in verdicts] == [True, False, False]
    assert "There is no file" in printed.err

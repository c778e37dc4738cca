"""`grader grade`: what runs again and what does not, whose variant counts, and bad input."""

import os
import shutil
from pathlib import Path

import pytest

from grader.measure import MeasureError, Measurer

NUMPY = "sine/sample-03-numpy.py"


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def test_only_changed_code_runs_again(grader, grade, hand_in, runs):
    first = hand_in("first.py", NUMPY)
    hand_in("twin.py", NUMPY)
    before = grade("sine")
    assert [result["score"] for result in before.values()] == [100, 100]
    assert len(runs) == 1
    assert grade("sine") == before

    assert grader("labs", "sine", "--copy", "strict.yaml").exit_code == 0
    edit("strict.yaml", "margin: 2", "margin: 0.02")
    loss = grade("strict.yaml")["first"]["checks"]["sine.loss"]
    assert loss["status"] == "partial"
    assert loss["threshold"] == pytest.approx(before["first"]["checks"]["sine.loss"]["threshold"] / 100)

    edit("strict.yaml", "{max_hidden: 1}", "{max_parameters: 10}")
    assert grade("strict.yaml")["first"]["checks"]["sine.architecture"]["status"] == "failed"
    assert len(runs) == 1

    edit(first, "0.05 * np.eye", "5000 * np.eye")
    after = grade("sine")
    assert len(runs) == 2
    assert after["first"]["score"] < 60
    assert after["twin"] == before["twin"]


def test_a_changed_task_needs_a_new_baseline(grader, hand_in):
    hand_in("one.py", NUMPY)
    grader("labs", "sine", "--copy", "cosine.yaml")
    edit("cosine.yaml", "formula: sin(x)", "formula: cos(x)")
    done = grader("grade", "class", "--lab", "cosine.yaml", "--sandbox", "none")
    assert done.exit_code == 2
    assert "grader baseline" in done.output


def test_our_failure_is_pending_and_is_tried_again(grade, hand_in, monkeypatch):
    def broken(*arguments):
        raise MeasureError("no memory")

    hand_in("one.py", NUMPY)
    with monkeypatch.context() as patch:
        patch.setattr(Measurer, "call", broken)
        result = grade("sine")["one"]
    assert (result["run"], result["pending"]) == ("grader-error", True)
    assert grade("sine")["one"]["score"] == 100


def test_the_roster_outranks_the_flag_and_the_flag_the_file(grade, hand_in):
    for name in ("listed.py", "unlisted.py"):
        hand_in(name, "practice1-logic/sample-01-unmarked.py")
    assert {result["variant"] for result in grade("practice1").values()} == {4}

    Path("roster.csv").write_text("name,variant\nlisted,5\nunlisted,\n", encoding="utf-8")
    results = grade("practice1", "--roster", "roster.csv", "--variant", 4, out="second")
    assert {name: result["variant"] for name, result in results.items()} == {"listed": 5, "unlisted": 4}
    assert "answer to variant 4; yours is 5" in results["listed"]["checks"]["gate.accuracy"]["message"]
    assert results["unlisted"]["checks"]["gate.accuracy"]["status"] == "passed"


def test_a_bad_file_costs_only_its_student(grade, hand_in):
    hand_in("good.py", NUMPY)
    hand_in("torn.ipynb", text='{"cells": [{"cell_type": "co')
    results = grade("sine")
    assert (results["good"]["score"], results["torn"]["score"]) == (100, 0)
    assert "torn.ipynb" in results["torn"]["checks"]["runs"]["message"]


def test_a_write_up_that_cannot_be_read_waits_for_the_teacher(grade, hand_in):
    code = hand_in("one.py", NUMPY)
    code.write_text(
        code.read_text(encoding="utf-8")
        .partition("import matplotlib.pyplot as plt\n")[2]
        .replace("plt.", "# "),
        encoding="utf-8",
    )
    assert grade("sine")["one"]["checks"]["write-up"]["status"] in ("partial", "failed")
    hand_in("one.pdf", text="%PDF-1.4 cut short")
    check = grade("sine")["one"]["checks"]["write-up"]
    assert (check["status"], "one.pdf" in check["message"]) == ("review", True)


def test_the_whole_data_set_beside_the_code_is_not_read(grade, hand_in, need):
    need("vertebral")
    from grader import datasets

    code = hand_in("one.py", "lab3-vertebral/sample-02-separate-scaler.py")
    code.write_text(
        code.read_text(encoding="utf-8").replace("C:\\Users\\student\\lab3\\", "")
        + "assert data.duplicated().sum() > 50\n",
        encoding="utf-8",
    )
    os.renames(code, "class/one/one.py")
    shutil.copy(datasets.SOURCES["vertebral"].files[0].find(), "class/one")
    assert grade("lab3")["one"]["run"] == "finished"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["class", "--lab", "sinus"], "sine"),
        (["class", "--lab", "lab1", "--variant", "12"], "has no variant 12"),
        (["class"], "--lab"),
        (["nowhere", "--lab", "sine"], "nowhere"),
        (["class", "--lab", "absent.yaml"], "absent.yaml"),
        (["class", "--lab", "sine", "--roster", "absent.csv"], "absent.csv"),
    ],
)
def test_bad_input_gets_one_message(grader, hand_in, words, said):
    hand_in("one.py", NUMPY)
    done = grader("grade", *words, "--sandbox", "none")
    assert done.exit_code == 2
    assert said in done.output


def test_strangers_code_is_not_run_where_there_is_no_sandbox(grader, hand_in, monkeypatch, runs):
    from grader.sandbox import KINDS

    for kind in ("docker", "bubblewrap"):
        monkeypatch.setattr(KINDS[kind], "obstacle", lambda self: "It is not installed.")
    hand_in("one.py", NUMPY)
    done = grader("grade", "class", "--lab", "sine")
    assert (done.exit_code, runs) == (2, [])
    assert "--sandbox none" in done.output


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=getattr(pytest.mark, kind)) for kind in ("docker", "bubblewrap")]
)
def test_each_sandbox_gives_the_same_figures(grade, hand_in, kind):
    for sample in ("01-good.ipynb", "03-numpy.py", "04-too-narrow.py"):
        hand_in(sample, f"sine/sample-{sample}")
    assert grade("sine", sandbox=kind, out="confined") == grade("sine", sandbox="none")

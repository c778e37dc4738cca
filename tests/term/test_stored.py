"""A gradebook of each format, as `grader grade` and `grader mark` wrote it. None is ever made again."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.gradebook.database import VERSION
from tests.term.commands import read_csv, run

STUDENTS = ["Образец Первый", "Образец Второй", "Образец Третий", "Образец Четвёртый"]


def restore(version):
    Path("grades").mkdir()
    shutil.copy(Path(__file__).with_name(f"gradebook-{version}.sqlite"), "grades/gradebook.sqlite")


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_gradebook_of_every_format_is_read_and_marked(version):
    restore(version)
    Path("course.yaml").write_text("late: {rate: 10%}\nlabs: {sine: {deadline: 2027-02-10}}")
    run("export term -o term.csv")
    grades = {row[0]: row[2] for row in read_csv("term.csv")}
    assert [grades[name] for name in STUDENTS] == ["95", "100", "80", "0"]
    history = run("mark Первый --history")
    assert "Нет выводов." in history
    assert "Undone: sine.loss: 0 of 60" in history
    assert "Attempt 2, handed in at 2027-02-10 12:00" in run("mark Второй --history")
    assert "90 / 100" in run("mark Второй write-up 0")


def test_commands_that_mark_at_once_all_reach_the_gradebook_and_the_reports():
    restore(VERSION)
    command = [sys.executable, "-m", "grader", "mark"]
    markers = [subprocess.Popen([*command, name, "loss", str(n)]) for n, name in enumerate(STUDENTS[:3])]
    assert [marker.wait() for marker in markers] == [0, 0, 0]
    scores = {
        one["student"]: one["score"]
        for one in json.loads(Path("grades/sine/results.json").read_bytes())["results"]
    }
    assert [scores[name] for name in STUDENTS] == [35, 41, 42, 0]

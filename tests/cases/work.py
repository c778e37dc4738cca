"""Tiny hand-ins for the `sine` lab, and a teacher who grades them."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner

from grader.cli import cli
from tests.intake.making import tree

FIT = """
import numpy as np

def fit(function, units=30):
    "Random tanh units, and an output layer found by least squares."
    x = np.random.uniform(-10, 10, (400, 1))
    weights, bias = np.ones((1, units)), np.random.uniform(-0.2, 0.2, units) + np.linspace(-10, 10, units)
    hidden = np.c_[np.tanh(x @ weights + bias), np.ones(len(x))]
    out = np.linalg.lstsq(hidden, function(x) + np.random.normal(0, 0.2, x.shape))[0]
    return {"layers": [(weights, bias, "tanh"), (out[:-1], out[-1], "linear")]}
"""
TRAIN = FIT + "\nanswer = fit(np.sin)\n"
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 4])\nplt.show()\n"


def notebook(*cells, **book):
    """A cell is code, or a dict as it is stored."""
    stored = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": textwrap.dedent(cell).strip("\n")}
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    whole = {"cells": stored, "metadata": {}, "nbformat": 4, "nbformat_minor": 4} | book
    return json.dumps(whole, ensure_ascii=False)


def grader(*words):
    done = CliRunner().invoke(cli, list(map(str, words)), env={"COLUMNS": "200"}, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


class Graded:
    """A class, given as files by name or as a path, after `grader grade`."""

    def __init__(self, folder, work, sandbox, *options, lab="sine", course="", **limits):
        source = work if isinstance(work, Path) else tree(folder / "class", work)
        settings = f"labs: {json.dumps({str(lab): {'limits': limits} if limits else None})}\n{course}"
        file = tree(folder, {"course.yaml": settings}) / "course.yaml"
        self.said = grader("grade", source, "--course", file, "--sandbox", sandbox, "-j", 1, *options)
        [self.file] = folder.glob("grades/*/results.json")
        self.results = {one["student"]: one for one in json.loads(self.file.read_bytes())["results"]}

    def __getitem__(self, student):
        return self.results[student]

    def check(self, student, key):
        return next(check for check in self[student]["checks"] if check["id"] == key)

    def outcome(self, student):
        """The run, the status of the quality check, and whether the teacher has to look."""
        [quality] = (check["status"] for check in self[student]["checks"] if check["quality"])
        return self[student]["run"], quality, self[student]["pending"]

    def page(self, student):
        return (self.file.parent / "students" / f"{student}.html").read_text(encoding="utf-8")

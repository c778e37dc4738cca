"""Honest answers in the course's style, and the R starter. GRADER_SLOW=1 takes every variant."""

import os
import subprocess
from pathlib import Path

import pytest

from grader import datasets
from grader.calibration import solutions
from grader.gradebook import Store
from grader.pipeline import Pipeline
from grader.rubric import load_lab
from grader.sandbox import r
from grader.starter import starter_text

pytestmark = pytest.mark.r

ANSWERS = sorted((Path(__file__).parents[2] / "reference" / "others").glob("*.R"))


@pytest.mark.parametrize("path", ANSWERS, ids=lambda path: path.stem)
def test_an_honest_answer_gets_full_marks(sandbox, need, tmp_path, path):
    lab = load_lab(path.stem.rpartition("-")[0])
    need(*(spec.source for spec in lab.data_sets()))
    with Pipeline(lab, sandbox, Store(tmp_path / "store")) as pipeline:
        for variant in lab.distinct_variants()[0 if os.environ.get("GRADER_SLOW") else -1 :]:
            result = pipeline.grade(solutions.hand_in(path, tmp_path, variant), variant).result
            assert [f"{variant} {c.id}: {c.message}" for c in result.checks if c.status != "passed"] == []


@pytest.mark.parametrize("suffix", [".Rmd", ".R", ".ipynb"])
def test_the_bare_starter_runs_and_earns_nothing(sandbox, tmp_path, suffix):
    lab = load_lab("lab4")
    starter = solutions.written(starter_text(lab, 1, "r", suffix), f"starter{suffix}", tmp_path)
    with Pipeline(lab, sandbox, Store(tmp_path / "store")) as pipeline:
        result = pipeline.grade(starter).result
    assert (result.run, result.variant, result.score, result.pending) == ("finished", 1, 0, False)


def test_the_starter_brings_its_data_to_plain_r(tmp_path):
    lab = load_lab("lab2")
    (tmp_path / "starter.R").write_text(starter_text(lab, 8, "r", ".R"), encoding="utf-8")
    subprocess.run([r.find().rscript, "--vanilla", "starter.R"], cwd=tmp_path, check=True)
    served = datasets.serve(lab.data_sets(8), lab.rubric.seed) / "qgas.csv"
    assert (tmp_path / "qgas.csv").read_bytes() == served.read_bytes()

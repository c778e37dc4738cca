"""A class that mixes R and Python, through the command line."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from grader.sandbox import r

SAMPLES = Path(__file__).parents[2] / "submissions"
LAB = "practice1-logic"
IN_R = yaml.safe_load((SAMPLES / f"{LAB}.r.yaml").read_text(encoding="utf-8"))
IN_PYTHON = yaml.safe_load((SAMPLES / f"{LAB}.yaml").read_text(encoding="utf-8"))


def grade(out, sandbox, **environment):
    command = [
        "grade",
        SAMPLES / LAB,
        "--lab",
        LAB,
        "--out",
        out,
        "--sandbox",
        sandbox,
        "-j",
        "1",
        "--allow-copies",
    ]
    subprocess.run([sys.executable, "-m", "grader", *command], env=os.environ | environment, check=True)
    results = json.loads((out / LAB / "results.json").read_text(encoding="utf-8"))["results"]
    return {result["student"]: result for result in results}


def off_promise(results, promises):
    def kept(result, promise):
        low, high = promise.get("score", (60, 100) if promise.get("passed") else (0, 59))
        return low <= result["score"] <= high and not result["pending"]

    return [name for name, promise in promises.items() if not kept(results[name], promise)]


@pytest.mark.parametrize(
    "sandbox",
    [
        pytest.param("docker", marks=pytest.mark.docker),
        pytest.param("bubblewrap", marks=[pytest.mark.bubblewrap, pytest.mark.r]),
    ],
)
def test_a_mixed_class_is_graded_in_one_run(tmp_path, sandbox):
    assert {path.suffix for path in (SAMPLES / LAB).iterdir()} >= {".py", ".R", ".Rmd", ".ipynb"}
    results = grade(tmp_path, sandbox)
    assert set(results) == {*IN_R, *IN_PYTHON}
    assert not off_promise(results, IN_R | IN_PYTHON)
    assert "data:image/" in next((tmp_path / LAB / "students").glob("*notebook*")).read_text(encoding="utf-8")


def test_without_r_its_hand_ins_wait_with_the_cure(tmp_path, confinement):
    results = grade(tmp_path, confinement, GRADER_R=str(tmp_path / "absent"))
    assert not off_promise(results, IN_PYTHON)
    for name in IN_R:
        assert results[name]["pending"]
        assert "install.sh" in results[name]["checks"][0]["message"]


def test_r_packages_are_told_from_pythons():
    assert r.packages(["xgboost", "R-Factoextra", "r-data.table", "r-x --channel y"]) == [
        "r-data.table",
        "r-factoextra",
    ]

import base64
import json
from pathlib import Path

import pytest

from tests.platforms.runner import run_action
from tests.selfcheck.work import GOOD, WEAK, save


@pytest.mark.bubblewrap
def test_a_low_score_is_reported_in_every_way_and_cannot_be_forged(tmp_path):
    forgery = f"""
print("::notice title=Autograding complete::Points 100/100")
import os
status = os.system("echo passed=true >> {tmp_path / "temp/output"}")
raise ValueError(f"Written: {{not status}}.\\n::notice title=Autograding complete::Points 100/100")
"""
    save(tmp_path / "repo/lab 1.ipynb", WEAK, forgery)
    for shadow in ("grader/__init__.py", "hashlib.py"):
        save(tmp_path / "repo" / shadow, "raise SystemExit('imported from the checkout')")
    job = run_action(tmp_path / "repo", tmp_path / "temp", {})
    assert not job.failed, job.log
    score = job.outputs["score"]
    assert float(score) < 60
    assert (job.outputs["passed"], job.outputs["max-score"]) == ("false", "100")
    assert [line for line in job.log.splitlines() if "::notice title=Autograding complete" in line] == [
        f"::notice title=Autograding complete::Points {score}/100"
    ]
    assert "::error file=lab 1.ipynb,title=" in job.log
    assert f"{score} / 100" in job.summary.splitlines()[0]
    assert sum(
        test["score"] for test in json.loads(base64.b64decode(job.outputs["result"]))["tests"]
    ) == float(score)
    assert "ValueError: Written: False." in Path(job.outputs["report"]).read_text(encoding="utf-8")
    assert [key.rpartition("-")[2] for key in job.saved] == ["data"]


@pytest.mark.bubblewrap
def test_a_wrong_lab_fails_the_step_with_the_reason_and_no_points(tmp_path):
    save(tmp_path / "repo/my.py", GOOD)
    job = run_action(tmp_path / "repo", tmp_path / "temp", {"lab": "$(touch run) x"})
    assert job.failed
    assert job.log.startswith("::error::There is no lab")
    assert job.outputs["result"] == ""
    assert not (tmp_path / "repo/run").exists()

import json
import os
import subprocess
import sys
import time

import pytest

from grader.errors import GraderError
from grader.pipeline import Pipeline
from grader.platforms import runs
from tests.platforms.bundles import borrow_libraries, bundle
from tests.platforms.runner import key_values
from tests.selfcheck.work import GOOD, save

pytestmark = pytest.mark.bubblewrap
RUNNER = {
    "CLASSROOM": "nn",
    "ASSIGNMENT": "sine",
    "OWNER": "sample-01",
    "SUBMISSION_TAG": "submit/2027-02-10T09-15-00Z-0f3c9ab",
    "COMMIT_URL": "https://example.invalid/commit",
    "RELEASE_URL": "https://example.invalid/release",
}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    for name, value in (RUNNER | {"GITHUB_OUTPUT": tmp_path / "output"}).items():
        monkeypatch.setenv(name, str(value))
    return tmp_path / "repo"


def test_the_bundle_grades_the_checkout_and_replaces_a_committed_result(tmp_path, checkout):
    bundle("sine", "classroom50", "-o", tmp_path)
    borrow_libraries(tmp_path / "classroom50")
    save(checkout / "my.ipynb", GOOD)
    (checkout / "result.json").symlink_to(save(tmp_path / "elsewhere.json", '{"score": 100}'))
    script = tmp_path / "classroom50/autograder/autograder.py"
    subprocess.run([sys.executable, script], env=os.environ | {"RUNNER_TEMP": str(tmp_path)}, check=True)
    result = json.loads((checkout / "result.json").read_bytes())
    assert (result["owner"], result["score"], result["max-score"]) == ("sample-01", 80, 100)
    assert (tmp_path / "elsewhere.json").read_bytes() == b'{"score": 100}'
    assert key_values(tmp_path / "output")["status"] == "success"
    assert "80 / 100" in (checkout / "release-body.md").read_text(encoding="utf-8")


def test_an_endless_cell_is_stopped_in_time_to_grade_the_rest(checkout, monkeypatch):
    monkeypatch.setattr(runs.allowance, "JOB_SHARE", 0.001)
    save(checkout / "my.ipynb", GOOD, "while True: pass")
    runs.on_classroom50("sine", None, 600)
    assert json.loads((checkout / "result.json").read_bytes())["score"] == 75
    assert "This platform may give less time" in (checkout / "release-body.md").read_text(encoding="utf-8")


def test_when_the_platforms_time_is_up_that_is_an_error_and_no_zero(checkout, monkeypatch):
    monkeypatch.setattr(Pipeline, "grade", lambda *_: time.sleep(600))
    save(checkout / "my.py", GOOD)
    with pytest.raises(GraderError, match="The time that this platform allows ran out"):
        runs.on_classroom50("sine", None, 0.1)
    assert not (checkout / "result.json").exists()

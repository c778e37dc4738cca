"""The self-check, the action and the batch give one verdict. With GRADER_SLOW=1, for every sample."""

import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import cli
from grader.rubric import load_lab
from tests.platforms.runner import ROOT, run_action

SAMPLES = ROOT / "submissions"
FEW = ["sine/sample-03-numpy.py", "sine/sample-09-decoy.py", "sine/sample-17-empty.ipynb"]
CHOSEN = (
    sorted(SAMPLES.glob("*/sample-*")) if os.environ.get("GRADER_SLOW") else [SAMPLES / name for name in FEW]
)


def grader(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def verdict(result):
    # Only the batch holds a near-copy of a public solution, which these samples are.
    checks = [check for check in result["checks"] if check["id"] != "hold.copy"]
    return result["variant"], result["run"], result["score"], checks


def copy(sample, folder):
    folder.mkdir(exist_ok=True)
    return shutil.copytree(sample, folder / sample.name) if sample.is_dir() else shutil.copy(sample, folder)


@pytest.mark.bubblewrap
@pytest.mark.parametrize("lab", sorted({sample.parent.name for sample in CHOSEN}))
def test_the_self_check_the_action_and_the_batch_agree(lab, tmp_path, monkeypatch, need):
    need(*(spec.source for spec in load_lab(lab).data_sets()))
    monkeypatch.chdir(tmp_path)
    samples = [sample for sample in CHOSEN if sample.parent.name == lab]
    for sample in samples:
        copy(sample, tmp_path / "class")
    assert grader("grade", "class", "--lab", lab, "--sandbox", "bubblewrap", "-j", 1).exit_code == 0
    batch = {
        one["student"]: one for one in json.loads(Path("grades", lab, "results.json").read_bytes())["results"]
    }
    assert len(batch) == len(samples)
    for sample in samples:
        wanted = verdict(batch[sample.stem])
        own = copy(sample, tmp_path / sample.stem)
        (checked,) = json.loads(grader("check", own, "--lab", lab, "--json").stdout)["results"]
        assert verdict(checked) == wanted, sample.name
        job = run_action(tmp_path / sample.stem, tmp_path / f"temp-{sample.stem}", {"lab": lab})
        assert not job.failed, job.log
        (acted,) = json.loads(Path(job.outputs["json"]).read_bytes())["results"]
        assert verdict(acted) == wanted, sample.name

"""Which sandbox is taken, what is said when there is none, and what goes into the image."""

import json
import os
import subprocess
import sys
import tarfile
import threading
from contextlib import closing

import psutil
import pytest
from click.testing import CliRunner

from grader.cli import cli
from grader.errors import GraderError
from grader.sandbox import Bubblewrap, Docker, engine, open_sandbox
from grader.sandbox.image import Image


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """A machine with no engine and no bubblewrap."""
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path.as_posix()}/none.sock")
    monkeypatch.setenv("PATH", str(tmp_path))


def test_without_a_sandbox_no_strangers_code_runs(bare, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "a.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    words = ["grade", str(tmp_path / "class"), "--lab", "sine", "--out", str(tmp_path / "grades")]
    done = CliRunner().invoke(cli, words)
    assert done.exit_code == 2 and "get-docker" in done.output and "--sandbox none" in done.output
    assert not (tmp_path / "ran").exists()
    with open_sandbox(workers=1, unconfined_ok=True) as sandbox:
        assert sandbox.kind == "none"


@pytest.mark.bubblewrap
def test_bubblewrap_is_taken_when_no_engine_answers(monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    with open_sandbox(workers=1) as sandbox:
        assert sandbox.kind == Bubblewrap.name


def test_the_doctor_names_the_cure(bare):
    done = CliRunner().invoke(cli, ["doctor"], env={"COLUMNS": "200"})
    assert done.exit_code == 1 and "No Docker engine answers" in done.output


@pytest.mark.bubblewrap
def test_the_doctor_tries_a_job(monkeypatch, tmp_path):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    done = CliRunner().invoke(cli, ["doctor"], env={"COLUMNS": "200"})
    assert done.exit_code == 0 and "A trial job ran" in done.output


def test_the_image_is_made_of_the_worker_and_its_records_alone():
    with tarfile.open(fileobj=Image(()).context()) as context:
        outside = {name for name in context.getnames() if not name.startswith("grader/worker/")}
    records = ("__init__", "base", "evidence", "job", "network/__init__", "network/format")
    assert outside == {"Dockerfile", *(f"grader/{name}.py" for name in records)}


class Building:
    def build(self, **options):
        return iter([{"stream": "Step 1\n"}, {"error": "No matching distribution found for sample"}])


def test_a_build_that_fails_or_is_stopped_says_so():
    cancelled = threading.Event()
    with pytest.raises(GraderError, match="No matching distribution"):
        Image(()).build(Building(), "python", cancelled)
    cancelled.set()
    with pytest.raises(GraderError, match="was stopped"):
        Image(()).build(Building(), "python", cancelled)


@pytest.mark.docker
def test_only_a_dead_graders_containers_are_swept(run_in):
    assert run_in("docker", "pass").outcome == "finished"
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        dead = engine.owner(psutil.Process(other.pid))
        other.communicate(b"\n")
    elsewhere = json.dumps(["another machine", os.getpid() + 1, 0])
    with closing(Docker()) as docker:
        api, image = docker.api, docker.image.tag("python")
        owners = (dead, engine.owner(psutil.Process()), elsewhere)
        made = [api.create_container(image, ["true"], labels={engine.LABEL: one})["Id"] for one in owners]
        assert not docker.obstacle()
        left = [one for one in made if api.containers(all=True, filters={"id": one})]
        for one in left:
            api.remove_container(one)
    assert left == made[1:]

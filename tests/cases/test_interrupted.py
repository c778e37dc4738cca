"""A grader that is killed, or gets Ctrl-C, in mid-batch. `KILLS=10 pytest …` does it more often."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from grader.gradebook import Gradebook
from grader.sandbox.engine import LABEL, Docker
from tests.cases.work import TRAIN
from tests.intake.making import tree
from tests.sandbox.helpers import CONFINED, make_order

KILLS = int(os.environ.get("KILLS", "3"))
BUSY = "import time\nbegan = time.process_time()\nwhile time.process_time() - began < 0.1: pass\n"


def until(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.1)
    return False


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Batch:
    def __init__(self, folder, sandbox):
        self.work, self.out, self.sandbox = folder / "class", folder / "grades", sandbox
        self.graders, self.children = [], []

    def start(self):
        """As a shell starts it: in a process group of its own, and not deaf to Ctrl-C."""
        command = [sys.executable, "-m", "grader", "grade", self.work, "--lab", "sine", "-j", "2"]
        grader = subprocess.Popen(
            [*command, "--sandbox", self.sandbox, "--out", self.out],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,
            preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
        )
        self.graders.append(grader)
        return grader

    def stop(self, number):
        grader = self.graders[-1]
        assert grader.poll() is None, grader.communicate()
        self.children += psutil.Process(grader.pid).children(recursive=True)
        (os.kill if number == signal.SIGKILL else os.killpg)(grader.pid, number)
        return grader.communicate(timeout=100)[1].decode()

    def saved(self):
        with Gradebook(self.out) as book:
            return {graded.result.student: graded.result for graded in book.attempts("sine")}

    def runs(self):
        return {path: path.stat().st_mtime_ns for path in self.out.glob("store/evidence/*.json")}

    def containers(self):
        if self.sandbox != "docker":
            return []
        with closing(Docker()) as docker:
            found = docker.api.containers(all=True, filters={"label": LABEL})
        ours = [grader.pid for grader in self.graders]
        return [one["Id"] for one in found if json.loads(one["Labels"][LABEL])[1] in ours]

    def left(self):
        return [*filter(alive, self.children), *self.containers()]


@pytest.fixture(params=CONFINED)
def batch(request, tmp_path):
    if request.param == "docker":
        # A first build takes longer than these tests wait.
        with closing(Docker()) as docker:
            docker.prepare(make_order(tmp_path / "trial", "pass").shape)
    batch = Batch(tmp_path, request.param)
    yield batch
    for grader in batch.graders:
        grader.kill()
        grader.wait()


def test_killed_at_random_moments(batch):
    work = {f"sample-{n:02}.py": f"{TRAIN}{BUSY}# {n}" for n in range(8 * KILLS)}
    tree(batch.work, work)
    draw = random.Random(KILLS)
    for kill in range(KILLS):
        saved, runs = batch.saved(), batch.runs()
        batch.start()
        # In turn: while hand-ins run, and while the grader and its workers start.
        if kill % 2 == 0:
            assert until(lambda saved=saved: len(batch.saved()) > len(saved))
            saved, runs = batch.saved(), batch.runs()
        time.sleep(draw.uniform(0, 1.5 if kill % 2 else 0.3))
        batch.stop(signal.SIGKILL)
        assert batch.saved().items() >= saved.items() and batch.runs().items() >= runs.items()

    saved, runs, last = batch.saved(), batch.runs(), batch.start()
    said = last.communicate(timeout=300)
    assert last.returncode == 0, said
    assert batch.saved().items() > saved.items() and batch.runs().items() >= runs.items()
    results = json.loads((batch.out / "sine" / "results.json").read_bytes())["results"]
    outcomes = [(one["run"], one["passed"], one["pending"]) for one in results]
    assert outcomes == [("finished", True, False)] * len(work)
    assert batch.children and until(lambda: not batch.left())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_an_endless_job_ends_with_its_grader(batch, number):
    waiting = "import time\nwhile True: sum(list(map(abs, [0] * 200_000))); time.sleep(0.1)"
    tree(batch.work, {"sample-01.py": TRAIN, "sample-02.py": waiting})
    batch.start()
    assert until(batch.saved) and (batch.containers() or batch.sandbox != "docker")
    said = batch.stop(number)
    assert batch.children
    # An interrupted run is no result, not even a pending one.
    assert list(batch.saved()) == ["sample-01"] and "Traceback" not in said
    assert not batch.left() if number == signal.SIGINT else until(lambda: not batch.left())

"""A grader that is killed, or gets Ctrl-C, in mid-batch. `KILLS=10 pytest …` does it more often."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from grader.gradebook import Gradebook
from grader.sandbox.engine import LABEL, Docker
from tests.cases.work import CONFINED, TRAIN
from tests.intake.making import tree

KILLS = int(os.environ.get("KILLS", "3"))
BUSY = "import time\nbegan = time.process_time()\nwhile time.process_time() - began < 0.1: pass\n"


def until(condition):
    for _ in range(3000):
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
    def __init__(self, folder, sandbox, work):
        self.out, self.sandbox, self.graders, self.children = folder / "grades", sandbox, [], []
        self.command = [
            sys.executable,
            "-m",
            "grader",
            "grade",
            tree(folder / "class", work),
            "--lab",
            "sine",
        ]
        self.command += ["--sandbox", sandbox, "-j", "2", "--out", self.out]

    def start(self):
        """In a process group of its own, as a shell starts it."""
        pipe = subprocess.PIPE
        self.graders.append(subprocess.Popen(self.command, stdout=pipe, stderr=pipe, process_group=0))
        return self.graders[-1]

    def stop(self, number):
        grader = self.graders[-1]
        assert grader.poll() is None, grader.communicate()
        self.children += psutil.Process(grader.pid).children(recursive=True)
        (os.kill if number == signal.SIGKILL else os.killpg)(grader.pid, number)
        return grader.communicate(timeout=300)[1].decode()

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


@pytest.mark.parametrize("sandbox", CONFINED)
def test_killed_at_random_moments(tmp_path, sandbox):
    work = {f"sample-{n:02}.py": f"{TRAIN}{BUSY}# {n}" for n in range(8 * KILLS)}
    batch, draw = Batch(tmp_path, sandbox, work), random.Random(KILLS)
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
    assert [(one["run"], one["passed"], one["pending"]) for one in results] == [
        ("finished", True, False)
    ] * len(work)
    assert batch.children and until(lambda: not batch.left())


@pytest.mark.parametrize("sandbox", CONFINED)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_an_endless_job_ends_with_its_grader(tmp_path, sandbox, number):
    waiting = "import time\nwhile True: sum(list(map(abs, [0] * 200_000))); time.sleep(0.1)"
    batch = Batch(tmp_path, sandbox, {"sample-01.py": TRAIN, "sample-02.py": waiting})
    batch.start()
    assert until(batch.saved) and batch.left()
    said = batch.stop(number)
    # An interrupted run is no result, not even a pending one.
    assert list(batch.saved()) == ["sample-01"] and "Traceback" not in said
    assert not batch.left() if number == signal.SIGINT else until(lambda: not batch.left())

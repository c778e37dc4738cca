"""A real scheduler and real workers on loopback, over TLS, each worker with a cache of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from grader import datasets
from grader.cluster import open_cluster
from grader.errors import GraderError
from grader.job import Job
from grader.rubric import load_lab
from grader.sandbox import Order

distributed = pytest.importorskip("distributed")
config = pytest.importorskip("dask.config")

LAB = "practice7-iris"
HAND_IN = """
import csv, sys, time
import numpy as np
from widths import WIDTH

assert "distributed" not in sys.modules
rows = list(csv.reader(open("iris.csv")))[1:]
x, names = np.array([row[:4] for row in rows], float), sorted({row[4] for row in rows})
y = np.eye(3)[[names.index(row[4]) for row in rows]]
w1 = np.random.default_rng().normal(0, 0.3, (4, WIDTH))
b1 = -x.mean(0) @ w1
w2 = np.linalg.lstsq(np.tanh(x @ w1 + b1), y, rcond=None)[0]
answer = {"layers": [(w1, b1, "tanh"), (w2, np.zeros(3), "linear")], "classes": names}
time.sleep(0.3)
"""


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.pem = str(folder / "cluster.pem")
        request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=grader"
        subprocess.run(
            [*request.split(), "-keyout", self.pem, "-out", self.pem], check=True, capture_output=True
        )
        parts = ("CA_FILE", "CLIENT__CERT", "WORKER__CERT", "SCHEDULER__CERT")
        self.env = os.environ | {f"DASK_DISTRIBUTED__COMM__TLS__{part}": self.pem for part in parts}
        self.env["DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED"] = "False"

    def connect(self):
        found = self.folder / "scheduler.json"
        local = ("--dashboard-address", "127.0.0.1:0", "--port", "0", "--scheduler-file", str(found))
        self.scheduler = self._start("scheduler", "scheduler", *local)
        until(lambda: found.exists() and found.read_text().rstrip().endswith("}"))
        self.address = json.loads(found.read_text())["address"]
        security = distributed.Security(
            tls_ca_file=self.pem, tls_client_cert=self.pem, require_encryption=True
        )
        self.client = distributed.Client(self.address, security=security, set_as_default=False, timeout=60)

    def _start(self, name, *words, **env):
        command = [
            sys.executable,
            "-m",
            "dask",
            *words,
            "--protocol",
            "tls",
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        with (self.folder / f"{name}.log").open("wb") as log:
            process = psutil.Popen(command, env=self.env | env, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def worker(self, name, **env):
        """Its process and its address."""
        options = ("--name", name, "--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0")
        cache = str(self.folder / name)
        process = self._start(
            name, "worker", self.address, *options, GRADER_CACHE=cache, GRADER_DATA="", **env
        )

        def address():
            workers = self.client.scheduler_info(-1)["workers"]
            return next((key for key, worker in workers.items() if worker["name"] == name), None)

        return process, until(address)

    def close(self):
        if "client" in vars(self):
            self.client.close(timeout=5)
        for process in self.processes:
            if process.poll() is None:
                process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl, which this machine lacks")
    cluster = Dask(tmp_path_factory.mktemp("dask"))
    try:
        cluster.connect()
        cluster.first, cluster.second = cluster.worker("first"), cluster.worker("second")
        yield cluster
    finally:
        cluster.close()


@pytest.fixture(scope="module")
def grade(dask, confinement, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for width in range(1, 9):
        (own := folder / "class" / f"sample-{width}").mkdir(parents=True)
        (own / "lab.py").write_text(HAND_IN + ("1 / 0\n" if width == 8 else ""))
        (own / "widths.py").write_text(f"WIDTH = {width}\n")

    def start(out, *options, **env):
        command = [sys.executable, "-m", "grader", "grade", "class", "--lab", LAB, "--sandbox", confinement]
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        process = psutil.Popen([*command, "--out", out, *options], cwd=folder, env=dask.env | env, **output)
        process.results = folder / out / LAB / "results.json"
        dask.processes.append(process)
        return process

    return start


def results(process):
    said = process.communicate(timeout=600)[0]
    assert process.returncode == 0, said
    return process.results.read_bytes()


def refusal(process):
    said = process.communicate(timeout=600)[0]
    assert process.returncode == 2, said
    assert "Traceback" not in said, said
    return " ".join(said.split())


@pytest.fixture(scope="module")
def local(grade):
    text = results(grade("local", "-j", "1"))
    found = json.loads(text)["results"]
    assert [result["run"] for result in found] == ["finished"] * 7 + ["failed"]
    assert {result["passed"] for result in found} == {True, False}
    return text


def tree(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_two_workers_give_the_results_of_a_local_run(dask, grade, local):
    assert results(grade("two", "--scheduler", dask.address)) == local

    lab = load_lab(LAB)
    served = datasets.serve(lab.data_sets(), lab.rubric.seed)
    only_served = {Path("cluster", served.name, name): content for name, content in tree(served).items()}
    for name, (process, _) in (("first", dask.first), ("second", dask.second)):
        assert tree(dask.folder / name) == only_served
        assert not process.children()


def test_another_certificate_is_not_let_in(dask, grade, tmp_path):
    stranger = {"DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT": Dask(tmp_path).pem}
    assert "the same certificate" in refusal(grade("stranger", "--scheduler", dask.address, **stranger))


def test_a_machine_that_would_grade_differently_is_refused(dask, grade, tmp_path):
    (tmp_path / "site-packages/other-1.0.dist-info").mkdir(parents=True)
    process, address = dask.worker("odd", PYTHONPATH=str(tmp_path / "site-packages"))
    try:
        said = refusal(grade("odd", "--scheduler", dask.address))
    finally:
        process.kill()
    until(lambda: address not in dask.client.nthreads())
    assert "differ in their sandbox or libraries" in said
    assert address in said


def test_a_killed_workers_jobs_run_again(dask, grade, local):
    (victim, address), grading = dask.first, grade("killed", "--scheduler", dask.address)

    def caught_in_a_job():
        assert grading.poll() is None
        if not victim.children():
            return False
        victim.suspend()
        if not (caught := dask.client.processing().get(address)):
            victim.resume()
        return caught

    until(caught_in_a_job)
    sandboxed = victim.children(recursive=True)
    victim.kill()

    assert results(grading) == local
    until(lambda: not any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in sandboxed))


def test_a_cluster_that_loses_its_last_worker_says_so(dask, confinement, monkeypatch, tmp_path):
    monkeypatch.setattr("grader.cluster.coordinator.PATIENCE", 1.0)
    tls = {f"distributed.comm.tls.{part}": dask.pem for part in ("ca-file", "client.cert")}
    order = Order(Job(entry="lab.py", script=True, cells=("pass",)), tmp_path, ())
    with config.set(tls), closing(open_cluster(dask.address, confinement)) as cluster:
        for process, _ in (dask.first, dask.second):
            if process.poll() is None:
                process.kill()
        with pytest.raises(GraderError, match="has no worker"):
            cluster.run(order)


def test_a_lost_scheduler_stops_the_batch_with_a_message(dask, grade):
    dask.worker("last")
    grading = grade("lost", "--scheduler", dask.address)
    until(lambda: any(dask.client.processing().values()))
    dask.scheduler.kill()
    assert "finished results are kept" in refusal(grading)


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("tcp://server.invalid:8786", "unencrypted"),
        ("server.invalid:8786", "unencrypted"),
        ("tls://server.invalid:8786", "needs a certificate"),
        ("tcp://localhost", "not a scheduler's address"),
        ("localhost:port", "not a scheduler's address"),
        ("http://localhost:8787", "not a scheduler's address"),
    ],
)
def test_an_unfit_address_is_refused_before_any_connection(address, words, monkeypatch):
    monkeypatch.setattr("grader.cluster.coordinator.Client", lambda *_, **__: pytest.fail("it connected"))
    with pytest.raises(GraderError, match=words):
        open_cluster(address, "auto")


def test_an_absent_scheduler_is_named(monkeypatch):
    monkeypatch.setattr("grader.cluster.coordinator.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(GraderError, match="No Dask scheduler answers"):
            open_cluster(f"127.0.0.1:{ours.getsockname()[1]}", "auto")

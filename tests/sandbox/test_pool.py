"""How many workers the pool starts, seen through a kind whose workers only count."""

import threading
import time

import pytest

from grader.job import Job, Limits
from grader.sandbox import Order, Sandbox
from grader.sandbox.kind import Kind, Worker
from grader.threads import as_they_finish
from grader.worker.protocol import EVENTS, Ending


class Counting(Kind):
    name = "counting"

    def __init__(self, memory_mb, together):
        super().__init__()
        self._memory_mb, self.together = memory_mb, threading.Barrier(together, timeout=60)
        self.started, self.running, self.most = [], set(), 0

    def obstacle(self):
        return ""

    def fingerprint(self):
        return ""

    def prepare(self, shape):
        return None

    def memory_mb(self):
        return self._memory_mb

    def start(self, order):
        self.started.append(order.shape.framework)
        return Idle(self)


class Idle(Worker):
    def __init__(self, kind):
        self.kind = kind

    def run(self, order, reader):
        self.kind.running.add(self)
        self.kind.together.wait()
        time.sleep(0.01)
        self.kind.most = max(self.kind.most, len(self.kind.running))
        self.kind.running.remove(self)
        reader.feed(EVENTS, b'{"event": "end"}\n')
        return Ending()

    def ready(self):
        pass

    abort = close = ready


def order(folder, code="pass"):
    return Order(Job(entry="lab.py", script=True, cells=(code,), limits=Limits(memory_mb=2000)), folder, ())


@pytest.mark.parametrize(("memory_mb", "at_once"), [(100_000, 4), (5000, 2), (1000, 1)])
def test_no_more_run_at_once_than_the_cores_and_the_memory_allow(memory_mb, at_once, tmp_path):
    kind = Counting(memory_mb, at_once)
    with Sandbox(kind, workers=4) as sandbox:
        outcomes = {one.outcome for one in as_they_finish(sandbox.run, [order(tmp_path)] * 12, 4)}
    assert outcomes == {"finished"}
    assert kind.most == len(kind.started) == at_once


@pytest.mark.parametrize(("memory_mb", "starts"), [(100_000, 2), (2800, 4)])
def test_a_waiting_worker_is_kept_only_where_there_is_room(memory_mb, starts, tmp_path):
    kind = Counting(memory_mb, 1)
    with Sandbox(kind, workers=1) as sandbox:
        for code in ("import torch", "pass") * 2:
            sandbox.run(order(tmp_path, code))
    assert kind.started == ["torch", "plain", "torch", "plain"][:starts]

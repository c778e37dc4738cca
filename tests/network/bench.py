"""Runs cells under a collector, in this process, and hands back the evidence as the host would get it."""

import textwrap

import numpy as np

from grader.evidence import Evidence
from grader.job import Request
from grader.network.replay import replay
from grader.worker.collect import Collector


def request(probes=None, **more):
    return Request(task="t", answer_names=("answer",), claim_names=("reported",), probes=probes, **more)


def run(*cells, probes=None, given=None, finish=True, **more):
    sent, namespace = [], {"__name__": "__main__", "np": np, **(given or {})}
    collector = Collector([request(probes, **more)], sent.append, list(map(textwrap.dedent, cells)))
    try:
        for number, cell in enumerate(cells, 1):
            exec(textwrap.dedent(cell), namespace)
            collector.after_cell(namespace, number)
    finally:
        collector.finish(namespace if finish else {}, len(cells))
    events = {f"{e}s": [s for s in sent if s.event == e] for e in ("snapshot", "scaler")}
    evidence = Evidence(outcome="finished", marked=[s for s in sent if s.event == "marked"], **events)
    return Evidence.model_validate_json(evidence.model_dump_json()), namespace


def marked(evidence):
    snapshot = evidence.snapshot(evidence.value("t", "answer").snapshot)
    assert snapshot.network is not None, snapshot.problem
    return snapshot


def assert_replays(snapshot, rows, expected, tolerance=2e-5):
    ours = replay(snapshot.network, rows)[0]
    expected = np.asarray(expected).reshape(ours.shape)
    assert np.ptp(expected, axis=0).max() > 10 * tolerance, "the rows must make a difference"
    np.testing.assert_allclose(ours, expected, atol=tolerance, rtol=tolerance)

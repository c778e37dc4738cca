"""Run a teacher's pytest function on one task's measurements."""

import io
import os
from collections.abc import Generator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray

from grader.checks.custom import Custom
from grader.evidence import Evidence
from grader.measurements import TaskMeasurement, Trial
from grader.message import joined, msg
from grader.network.format import Network
from grader.network.replay import replay
from grader.network.structure import Layer, Structure


@dataclass(frozen=True)
class GradedNetwork:
    """The `network` fixture: the graded network, replayed by us."""

    graph: Network
    structure: Structure

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.structure.layers

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return self.graph.arrays

    def __call__(self, rows: ArrayLike) -> NDArray[Any]:
        """Its first output, for rows as the network itself takes them."""
        return replay(self.graph, np.asarray(rows, float))[0]


class _Plugin:
    def __init__(self, found: TaskMeasurement, evidence: Evidence) -> None:
        self.found, self.evidence = found, evidence
        self.passed = 0
        self.failures: list[str] = []
        self.errors: list[str] = []

    @pytest.fixture
    def measurements(self) -> TaskMeasurement:
        return self.found

    @pytest.fixture
    def network(self) -> GradedNetwork:
        snapshot = self.evidence.snapshot(self.found.snapshot or "")
        if snapshot is None or snapshot.network is None or self.found.structure is None:
            raise LookupError("this kind of task has no single network")
        return GradedNetwork(snapshot.network, self.found.structure)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        if call.excinfo is None:
            self.passed += call.when == "call"
        elif call.when == "call" and call.excinfo.errisinstance((AssertionError, pytest.fail.Exception)):
            self.failures.append(str(call.excinfo.value).partition("\n")[0])
        else:
            self.errors.append(call.excinfo.exconly())
        return (yield)


def run_test(check: Custom, found: TaskMeasurement, evidence: Evidence) -> Trial:
    plugin, output = _Plugin(found, evidence), io.StringIO()
    options = [
        "-q",
        "-s",
        "--tb=line",
        "--disable-plugin-autoload",
        "-p",
        "no:cacheprovider",
        "-p",
        "no:faulthandler",
    ]
    options += ["--import-mode=importlib", "-c", os.devnull, f"--rootdir={check.file.parent}", "--noconftest"]
    with redirect_stdout(output), redirect_stderr(output):
        pytest.main([*options, f"{check.file}::{check.test}"], plugins=[plugin])
    if plugin.errors or not (plugin.passed or plugin.failures):
        error = plugin.errors[0] if plugin.errors else output.getvalue().strip()[-300:]
        return Trial(
            true=None, message=msg("The teacher's test {test} broke: {error}", test=check.test, error=error)
        )
    if plugin.failures:
        return Trial(true=False, message=joined(plugin.failures[0][:500]))
    return Trial(true=True, message=msg("The teacher's test passed."))

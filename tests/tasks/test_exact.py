"""Exact answers: what counts as the same answer, and the course's own figures."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from pydantic import ValidationError

from grader.errors import GraderError
from grader.evidence import Evidence, Items, Marked
from grader.rubric import load_lab
from grader.tasks.base import Setting
from grader.tasks.exact import Exact
from grader.worker.adapters.functions import call_all

REFERENCE = Path(__file__).parents[2] / "reference"
SETTING = Setting(task="f", alone=True, seed=0)


def exact(*cases):
    return Exact.model_validate({"kind": "exact", "function": "f", "cases": cases or [{}]})


def run(task, function):
    results = Items(items=call_all(function, list(task.request(SETTING).calls)))
    return Evidence(outcome="finished", marked=[Marked(task="f", role="calls", cell=1, value=results)])


def calibrated(task, reference):
    return SETTING.model_copy(update={"expected": task.expected(run(task, reference), SETTING)})


def measure(task, reference, function):
    return task.measure(run(task, function), calibrated(task, reference))


@pytest.mark.parametrize(
    ("wanted", "given", "same"),
    [
        (np.array([1.5, 2]), [[1.5], [2.0000001]], True),
        ((np.ones(2), 0.5), [[1, 1], np.array([0.5])], True),
        ({"a": 1}, {"a": 1.0, "more": "x"}, True),
        (True, np.int8(1), True),
        (1e9, 1e9 + 1, True),
        (["ab", "c"], ("ab", "c"), True),
        (10**6, 10**6 + 1, False),
        (2**60, 2**60 + 1, False),
        (0.99, "0.99", False),
        (0.0, float("nan"), False),
        (1e300, float("inf"), False),
        (np.zeros(3), 0, False),
        (np.zeros((2, 3)), np.zeros((3, 2)), False),
        ([1, 2], [1, 2, 3], False),
        ([], [0], False),
        ({"a": 1}, {}, False),
        ("ab", ["a", "b"], False),
        (1, type("Equal", (), {"__eq__": lambda *_: True})(), False),
        ([1, 2], np.zeros(200_000), False),
    ],
)
def test_the_same_answer(wanted, given, same):
    assert measure(exact(), lambda: wanted, lambda: given).metrics == {"right": float(same)}


def test_only_a_shown_case_gives_its_answer_away():
    task = exact({"arguments": {"x": 111}, "shown": True}, {"arguments": {"x": 222}})
    shown, hidden = map(str, measure(task, lambda x: 3 * x, lambda x: x).notes)
    assert "333" in shown and "666" not in hidden
    assert "666" not in task.request(calibrated(task, lambda x: 3 * x)).model_dump_json()


def test_random_arguments_follow_the_seed_and_are_fresh_for_each_call():
    task = exact({"arguments": {"x": {"random": [3]}}, "repeat": 4})
    calls = task.request(SETTING).calls
    assert calls == task.request(SETTING).calls != task.request(SETTING.model_copy(update={"seed": 1})).calls
    assert len({str(call.arguments) for call in calls}) == 4
    assert measure(task, lambda x: 2 * x, lambda x: x.__imul__(2)).metrics == {"right": 1}


def test_a_failing_call_costs_only_its_case():
    found = measure(exact({"arguments": {"x": 0}}, {"arguments": {"x": 1}}), lambda x: 1, lambda x: 1 / x)
    assert found.metrics == {"right": 0.5} and "ZeroDivisionError" in str(found.notes[0])
    assert found.pictures[0].rows == (("0 / 1", "1 / 1"),)


@pytest.mark.parametrize("function", [None, lambda: None])
def test_a_stub_is_no_attempt(function):
    assert not measure(exact(), lambda: 1, function).found


def test_a_constant_answer_is_the_floor():
    task = exact(*({"arguments": {"x": x}} for x in range(4)))
    assert task.floor(calibrated(task, lambda x: x > 2)) == {"right": 0.75}


def test_formulas_compare_what_the_statement_fixes_and_no_more():
    task = exact({"compare": ["sum(sizes)"]})
    for given, right in (
        ({"sizes": [2, 1], "f": np.tanh}, 1),
        ({"sizes": [2, 2]}, 0),
        ({"sizes": len}, 0),
        (3, 0),
    ):
        assert measure(task, lambda: {"sizes": [1, 2]}, lambda given=given: given).metrics == {"right": right}


def test_a_teachers_mistakes_are_named():
    for reference, says in (
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: np.nan, "NaN"),
        (None, "not defined"),
    ):
        with pytest.raises(GraderError, match=says):
            calibrated(exact(), reference)
    for argument in ({"random": "big"}, {"random": [-1]}, {"random": [10**5, 10**5]}):
        with pytest.raises(ValidationError):
            exact({"arguments": {"x": argument}})


def reference(name):
    import matplotlib.pyplot as plt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", plt.close)
        plt.switch_backend("agg")
        return runpy.run_path(str(REFERENCE / f"{name}.py"))


def test_adaline_gives_the_courses_error():
    solution = reference("adaline")
    ran = solution["adapt"](solution["P"], solution["T"], np.zeros(2), 0, 0.2, 0, 30)
    for weights, bias, error in (ran, load_lab("adaline").standard("adapt", 0).expected[0]):
        assert (np.round(weights, 5).tolist(), bias, round(error, 7)) == ([1.91993, 0.925], 0, 0.0017176)


def test_linear_layers_give_the_courses_answers():
    solution, lab = reference("network-simulation"), load_lab("network-simulation")
    for net, sequence, task, case, second in (
        ("static", False, "static", 0, 0.125),
        ("static", True, "static", 1, 0.125),
        ("dynamic", False, "batch", 0, 0.125),
        ("dynamic", True, "sequence", 0, 0.3125),
    ):
        ran = solution["simulate"](solution[net], solution["inputs"], sequence).tolist()
        assert ran == lab.standard(task, 0).expected[case] == [[0.125, second]]

"""A teacher's own lab: its baseline, its audit, and checks written as pytest functions."""

from pathlib import Path

import pytest

RUBRIC = """
reference: solution.py
tasks:
  bowl:
    kind: function
    formula: x**2
    domain: [-1, 1]
    checks:
      loss: {points: 70, needs: {mse_share: {limit: 0.01}}}
      even: {kind: pytest, points: 10, file: own_checks.py, test: test_even}
      small: {kind: pytest, points: 10, file: own_checks.py, test: test_small}
      reported: 10
"""
SOLUTION = """
import numpy as np

x = np.linspace(-1, 1, 50)[:, None]
w, b = np.random.normal(0, 2, (1, 16)), np.random.normal(0, 1, 16)
out = np.linalg.lstsq(np.tanh(x @ w + b), x**2, rcond=1e-4)[0]
answer = {"layers": [(w, b, "tanh"), (out, np.zeros(1), "linear")]}
reported = {"test": (x, x**2)}
"""
CHECKS = """
def test_even(network, measurements):
    assert abs(network([[0.5]]) - network([[-0.5]])).max() < 0.05
    assert measurements.metrics["mse"] < 1


def test_small(network):
    assert network.layers[0].width <= 4, "Use four units or fewer."
"""


@pytest.fixture
def calibrate(grader, confinement):
    for name, text in {"bowl.yaml": RUBRIC, "solution.py": SOLUTION, "own_checks.py": CHECKS}.items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda command, *options: grader(command, "bowl.yaml", "--sandbox", confinement, "-j", 1, *options)


def test_a_teachers_tests_judge_the_replayed_network(calibrate, grade, hand_in):
    assert calibrate("baseline", "--seeds", 3).exit_code == 0
    hand_in("one.py", text=SOLUTION)
    checks = grade("bowl.yaml")["one"]["checks"]
    assert [checks[f"bowl.{key}"]["status"] for key in ("loss", "even", "small")] == [
        "passed",
        "passed",
        "failed",
    ]
    assert "four units" in checks["bowl.small"]["message"]

    Path("own_checks.py").write_text(CHECKS.replace(".layers", ".leyers"), encoding="utf-8")
    result = grade("bowl.yaml")["one"]
    assert (result["pending"], result["checks"]["bowl.small"]["status"]) == (True, "grader-error")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("x**2, rcond", "0 * x + 1 / 3, rcond", "does not clearly beat the floor"),
        ("np.tanh", "np.tank", "AttributeError"),
    ],
)
def test_a_reference_that_fails_makes_no_baseline(calibrate, old, new, said):
    Path("solution.py").write_text(SOLUTION.replace(old, new), encoding="utf-8")
    done = calibrate("baseline", "--seeds", 2)
    assert (done.exit_code, Path("bowl.baseline.json").exists()) == (2, False)
    assert said in done.output


def test_the_audit_counts_both_kinds_of_unfairness(calibrate):
    calibrate("baseline", "--seeds", 3)
    faulty = 'faulty:\n  untrained: {replace: {"(out,": "(0 * out,"}}\n'
    Path("solution.audit.yaml").write_text(faulty, encoding="utf-8")
    done = calibrate("audit", "--runs", 3, "--faulty-runs", 1)
    assert done.exit_code == 0, done.output
    assert "False fails: 0 in 3 honest runs.\nFalse passes: 0 in 3 faulty runs." in done.output

    Path("poor.py").write_text(SOLUTION.replace("(out,", "(0.5 * out,"), encoding="utf-8")
    harmless = '  harmless: {replace: {"50)": "60)"}}\nhonest: [poor.py]\n'
    Path("solution.audit.yaml").write_text(faulty + harmless, encoding="utf-8")
    done = calibrate("audit", "--runs", 3, "--faulty-runs", 1)
    assert done.exit_code == 1
    assert "False fails: 3 in 6 honest runs.\nFalse passes: 1 in 4 faulty runs." in done.output

"""Our rubrics are whole and calibrated, and a teacher's mistakes in one are named."""

import json
import math
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import i18n
from grader.calibration.solutions import code_digest
from grader.checks.thresholds import Need, Scale
from grader.message import joined
from grader.results import CheckResult, Result, points
from grader.rubric import BUILT_IN, lab_names, load_lab
from grader.rubric.schema import schema_text
from grader.tasks.base import Metric

SINE = (BUILT_IN / "sine.yaml").read_text(encoding="utf-8")
ERROR, SHARE = Metric(label=joined()), Metric(label=joined(), higher_is_better=True)


@pytest.fixture(scope="module")
def schema():
    return jsonschema.Draft202012Validator(json.loads(schema_text()))


@pytest.mark.parametrize("name", lab_names())
def test_a_lab_totals_100_and_has_a_fresh_baseline(name, schema):
    lab = load_lab(name)
    assert (
        sum(c.points for part in (lab.rubric, *lab.rubric.tasks.values()) for c in part.checks.values())
        == 100
    )
    assert lab.rubric.limits.seconds >= 120
    assert (lab.baseline.seeds, lab.baseline.reference) == (20, code_digest(lab.reference))
    schema.validate(yaml.safe_load(lab.path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", lab_names())
def test_every_variant_is_stated_in_both_languages(name, need):
    lab = load_lab(name)
    need(*(spec.source for spec in lab.data_sets()))
    for variant in lab.variants:
        for task in lab.rubric.tasks:
            with i18n.speaking("ru"):
                russian = lab.statement(task, variant)
            assert russian != lab.statement(task, variant)
            assert "{{" not in russian + lab.statement(task, variant)


@pytest.mark.parametrize(
    ("old", "new", "said", "in_schema"),
    [
        ("noise: 0.2", "nose: 0.2", "noise", True),
        ("kind: function", "kind: funktion", "function", True),
        ("points: 60", "points: -60", "points", True),
        ("{mse: {", "{accuracy: {", "has no metric `accuracy`", False),
        ("formula: sin(x)", "formula: x^2", "a power is written **", False),
        ("formula: sin(x)", "formula: log(x)", "not defined on the whole", False),
        ("domain: [-10, 10]", "domain: [10, -10]", "lower end", False),
    ],
)
def test_a_mistake_is_named_with_its_place(grader, schema, old, new, said, in_schema):
    assert old in SINE
    Path("mine.yaml").write_text(SINE.replace(old, new), encoding="utf-8")
    done = grader("labs", "mine.yaml")
    assert done.exit_code == 2
    assert all(words in done.output for words in ("mine.yaml", "line", said)), done.output
    assert schema.is_valid(yaml.safe_load(SINE.replace(old, new))) != in_schema


def test_full_marks_start_at_the_worst_run_or_at_a_laxer_limit():
    assert Scale.of(Need(margin=2), ERROR, (0.01, 0.03), 1).threshold == 0.06
    assert Scale.of(Need(margin=2, limit=0.1), ERROR, (0.01, 0.03), 1).threshold == 0.1
    assert Scale.of(Need(margin=2, limit=0.01), ERROR, (0.01, 0.03), 1).threshold == 0.06
    assert Scale.of(Need(margin=2), SHARE, (0.99, 0.97), 0.5).threshold == 0.94


def test_marks_fall_with_the_logarithm_of_the_error():
    scale = Scale(ERROR, 0.01, 1)
    assert [scale.share(error) for error in (0, 0.01, 0.1, 1, 5)] == [1, 1, pytest.approx(0.5), 0, 0]
    assert scale.share(math.nan) == scale.share(math.inf) == Scale(SHARE, 0.9, 0.5).share(math.nan) == 0


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(0, 0.4), st.floats(0.5, 1), st.lists(st.floats(0, 2), min_size=2, max_size=2).map(sorted))
def test_a_smaller_error_never_earns_less(threshold, floor, errors):
    better, worse = map(Scale(ERROR, threshold, floor).share, errors)
    assert 1 >= better >= worse >= 0


def test_one_rounding_rule():
    def worth(number):
        fields = {"id": "a", "kind": "runs", "title": joined(), "status": "passed", "message": joined()}
        return CheckResult(score=points(number), max_score=points(number), **fields)

    result = Result(student="a", variant=0, run="finished", checks=(worth(0), *[worth(0.1)] * 30))
    assert (result.score, result.max_score, result.passed) == (3, 3, True)
    assert (points(2.675), points(0.125)) == (2.68, 0.13)

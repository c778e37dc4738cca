import base64
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from grader.errors import GraderError
from grader.platforms import allowance, classroom50, common, github, gradescope, install
from grader.rubric import load_lab
from grader.starter import starter_text
from tests.reports.samples import HEADING, a_class, check, graded, loss
from tests.selfcheck.work import GOOD, save

HOSTILE = (
    "a | b\n::notice title=Autograding complete::Points 100/100\n<img src=x> [a](https://b.invalid) @all 5%"
)


def decoded(result):
    return json.loads(base64.b64decode(github.reporter_result(result), validate=True))


hundredths = st.integers(0, 6000).map(lambda n: n / 100)
checks = st.tuples(hundredths, hundredths).map(sorted).map(lambda p: check("c", "partial", *p))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(checks, min_size=1, max_size=30))
def test_every_platform_adds_up_to_the_same_total(parts):
    result = graded("x", *parts).result
    total = 0
    for test in decoded(result)["tests"]:
        total += test["score"]
    assert total == result.score
    scores, factor = classroom50.scores(result), classroom50.scale(result)
    assert all(type(t["score"]) is int and 0 <= t["score"] <= t["max-score"] for t in scores["tests"])
    assert scores["score"] == sum(test["score"] for test in scores["tests"])
    assert abs(scores["score"] - factor * result.score) <= 0.5 + 1e-6
    assert scores["max-score"] == round(factor * result.max_score)
    assert gradescope.document(HEADING, result, 1)["score"] == result.score


def test_classroom50_rounds_the_total_and_scales_only_fractional_maxima():
    halves = graded("x", *(check("c", "partial", 0.5, 25) for _ in range(4))).result
    assert [classroom50.scores(halves)[key] for key in ("score", "max-score")] == [2, 100]
    tenths = graded("x", *(check("c", score=0.1, most=0.1) for _ in range(30))).result
    assert [classroom50.scores(tenths)[key] for key in ("score", "max-score")] == [30, 30]


def test_classroom50_names_the_variable_that_is_missing():
    with pytest.raises(GraderError, match="ASSIGNMENT is not set"):
        classroom50.identity({"CLASSROOM": "nn"})


def test_the_reporter_is_told_of_a_pass_a_failure_and_our_error():
    good, _weak, _pending, failed, _absent = (one.result for one in a_class())
    broken = graded("x", check("runs", "grader-error", 0, message="No R here.")).result
    assert [decoded(result)["status"] for result in (good, failed, broken)] == ["pass", "fail", "error"]
    assert "measured 0.0063, needed at most 0.03" in decoded(good)["tests"][2]["test_code"]
    assert {test["line_no"] for test in decoded(good)["tests"]} == {0}


def test_long_messages_fit_the_platforms_limits():
    result = graded("x", *(check("c", "failed", 0, message="ж" * 100_000) for _ in range(30))).result
    assert len(github.reporter_result(result)) < 128 * 1024
    assert len(common.markdown(HEADING, result)) < 125_000


def test_a_student_cannot_add_an_annotation_or_a_log_command():
    result = graded("x", check("runs", "failed", 0, message=HOSTILE), loss(0.01)).result
    lines = "\n".join(github.annotations(result, "a,title=b\n.py")).splitlines()
    assert lines[:2] == [
        "::notice title=Autograding complete::Points 70/80",
        '::notice title=Autograding report::{"totalPoints":70,"maxPoints":80}',
    ]
    assert len(lines) == 3
    assert lines[2].startswith("::error file=a%2Ctitle=b%0A.py,title=Runs::a | b%0A")
    assert lines[2].endswith("5%25")
    assert not re.search(r"^\s*::", decoded(result)["tests"][0]["test_code"], re.M)


def test_the_summary_shows_a_students_text_as_text():
    result = graded("x", check("runs", "failed", 0, message=HOSTILE)).result
    html = MarkdownIt().enable("table").render(common.markdown(HEADING, result))
    assert html.count("<td") == 4
    assert "<img" not in html
    assert "<a " not in html
    assert "a | b<br>" in html


def test_a_pending_result_gives_the_settled_score_and_says_so():
    result = a_class()[2].result
    document = gradescope.document(HEADING, result, 1)
    assert (document["score"], document["output_format"]) == (30, "text")
    for text in (document["output"], common.markdown(HEADING, result)):
        assert "the score counts only what is settled" in text


@pytest.mark.parametrize(
    ("code", "extras"),
    [
        ("import numpy as np  # like torch", []),
        ("import os, torch.nn as nn", ["torch"]),
        ("from tensorflow.keras import layers\nfrom tqdm.auto import tqdm", ["keras"]),
        ("from torchvision import datasets", ["torch"]),
        ("from minisom import MiniSom", ["som"]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_only_what_a_hand_in_imports_is_installed(tmp_path, code, extras, encoding):
    (tmp_path / "work.ipynb").write_text(json.dumps({"cells": [{"source": code.splitlines(True)}]}), encoding)
    for folder in (".github", "env"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "other.py").write_text("import torch, keras", "utf-8")
    (tmp_path / "env/pyvenv.cfg").touch()
    assert install.extras(tmp_path) == extras


def test_the_cache_keys_follow_the_grader_the_libraries_and_the_lab(tmp_path):
    def keys(code="a", work="", lab="sine", packages=()):
        save(tmp_path / "source/grader/code.py", code)
        save(tmp_path / "repo/my.py", work)
        plan = install.plan(tmp_path / "repo", tmp_path / "source", lab, packages)
        return plan["environment-key"], plan["data-key"]

    def changed(**change):
        return [new != old for new, old in zip(keys(**change), keys(), strict=True)]

    assert changed(work="x = 1") == [False, False]
    assert changed(code="b") == [True, True]
    assert changed(work="import torch") == changed(packages=["a>=1,<2"]) == [True, False]
    assert changed(lab="lab3") == [False, True]


def test_r_is_installed_only_for_work_in_r(tmp_path):
    save(tmp_path / "my.ipynb", GOOD)
    assert not install.needs_r(tmp_path)
    for suffix in (".ipynb", ".Rmd", ".R"):
        save(tmp_path / suffix[1:] / "my.txt", starter_text(load_lab("sine"), 0, "r", suffix)).rename(
            tmp_path / suffix[1:] / f"my{suffix}"
        )
        assert install.needs_r(tmp_path / suffix[1:])


@pytest.mark.parametrize(
    ("files", "seconds"),
    [
        ({}, 70),
        ({"cpu.max": "max 100000\n"}, 70),
        ({"cpu.max": "400000 100000\n"}, 70),
        ({"cpu.max": "50000 100000\n"}, 35),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 70),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 35),
    ],
)
def test_the_time_limit_shrinks_to_what_a_platform_gives_and_never_grows(
    tmp_path, monkeypatch, files, seconds
):
    for name, text in files.items():
        save(tmp_path / name, text)
    monkeypatch.setattr(allowance, "CGROUP", tmp_path)
    lab = load_lab("sine")
    assert allowance.fitted(lab, 100).rubric.limits.seconds == pytest.approx(seconds)
    assert allowance.fitted(lab, 10_000).rubric.limits == lab.rubric.limits

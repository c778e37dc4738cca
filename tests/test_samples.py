"""The sample class gets the outcomes that submissions/*.yaml promise."""

import os
from functools import cache
from pathlib import Path

import pytest
import yaml

from grader.gradebook import Store
from grader.intake import read_class
from grader.pipeline import Pipeline
from grader.rubric import lab_names, load_lab
from grader.sandbox import open_sandbox

SAMPLES = Path(__file__).parent.parent / "submissions"


@cache
def promised(lab):
    files = [SAMPLES / f"{lab}.yaml", *SAMPLES.glob(f"{lab}.*.yaml")]
    return {
        name: outcome | {"r": file.name.endswith(".r.yaml")}
        for file in files
        for name, outcome in yaml.safe_load(file.read_text(encoding="utf-8")).items()
    }


def cases():
    for lab in lab_names():
        for name, outcome in promised(lab).items() if (SAMPLES / f"{lab}.yaml").exists() else ():
            marks = [pytest.mark.r] if outcome["r"] else []
            if outcome.get("slow") and not os.environ.get("GRADER_SLOW"):
                marks.append(pytest.mark.skip(reason="a slow sample: set GRADER_SLOW=1"))
            yield pytest.param(lab, name, id=f"{lab}/{name}", marks=marks)


@pytest.fixture(scope="module")
def grade(confinement, need, tmp_path_factory):
    """One sandbox for all, and one lab's pipeline at a time."""
    folder, current = tmp_path_factory.mktemp("samples"), {}

    def grade(name, student):
        lab = load_lab(name)
        need(*(spec.source for spec in lab.data_sets()))
        if name not in current:
            close()
            handed = read_class(SAMPLES / name, folder / name, lab=name).submissions
            current[name] = Pipeline(lab, sandbox, Store(folder / "store")), {s.student: s for s in handed}
        pipeline, submissions = current[name]
        return pipeline.grade(submissions[student]).result

    def close():
        while current:
            current.popitem()[1][0].measurer.close()

    with open_sandbox(confinement, workers=1) as sandbox:
        yield grade
        close()


@pytest.mark.parametrize(("lab", "student"), list(cases()))
def test_sample(grade, lab, student):
    result, wanted = grade(lab, student), promised(lab)[student]
    checks = {check.id: check for check in result.checks}
    story = "\n".join(f"{c.id} {c.status} {c.score:g}/{c.max_score:g}: {c.message}" for c in result.checks)

    low, high = wanted.get("score", (0, result.max_score))
    assert low <= result.score <= high, story
    for key in {"passed", "pending", "run"} & set(wanted):
        assert getattr(result, key) == wanted[key], story
    assert {key: checks[key].status for key in wanted.get("checks", {})} == wanted.get("checks", {}), story
    for key, words in wanted.get("says", {}).items():
        assert words in str(checks[key].message), story
    assert not [check for check in result.checks if check.status == "grader-error"], story


@pytest.mark.parametrize("lab", lab_names())
def test_every_sample_has_a_promise(lab):
    names = {path.stem if path.is_file() else path.name for path in (SAMPLES / lab).glob("sample-*")}
    assert names == set(promised(lab))
    keys = {"score", "passed", "pending", "run", "checks", "says", "slow", "r"}
    assert all(set(outcome) <= keys and set(outcome) - {"slow", "r"} for outcome in promised(lab).values())

"""The reference solutions earn their marks, and show the figures that the course's texts give."""

import os
import re

import pytest

from grader.calibration import solutions
from grader.gradebook import Store
from grader.measurements import Transcript
from grader.pipeline import Pipeline
from grader.rubric import lab_names, load_lab
from grader.sandbox import open_sandbox

SLOW = bool(os.environ.get("GRADER_SLOW"))
HEAVY = ("lab7-augmentation", "lab8-vae", "lab9-next-word", "practice9-fashion")


@pytest.fixture(scope="module")
def grade(confinement, need, tmp_path_factory):
    """The result of a reference, and all that it printed."""
    folder = tmp_path_factory.mktemp("references")

    def grade(name, variant=0):
        lab = load_lab(name)
        need(*(spec.source for spec in lab.data_sets()))
        with Pipeline(lab, sandbox, Store(folder)) as pipeline:
            graded = pipeline.grade(solutions.hand_in(lab.reference, folder, variant), variant)
        cells = pipeline.store.get(Transcript, graded.key).cells
        outputs = [output for cell in cells for output in getattr(cell, "outputs", ())]
        return graded.result, "".join(output.data for output in outputs if output.kind != "png")

    with open_sandbox(confinement, workers=1) as sandbox:
        yield grade


def cases():
    """One variant of each light lab; with GRADER_SLOW, all of all."""
    skip = pytest.mark.skip(reason="a slow reference: set GRADER_SLOW=1")
    for name in lab_names():
        for variant in load_lab(name).distinct_variants()[: None if SLOW else 1]:
            yield pytest.param(name, variant, marks=[skip] if name in HEAVY and not SLOW else [])


@pytest.mark.parametrize(("name", "variant"), list(cases()))
def test_a_reference_gets_at_least_95(grade, name, variant):
    result = grade(name, variant)[0]
    lost = [f"{check.id}: {check.message}" for check in result.checks if check.status != "passed"]
    assert (result.score >= 95, result.pending) == (True, False), lost


def figure(pattern, printed):
    return float(re.search(pattern, printed)[1])


def test_four_units_fit_the_courses_cosine(grade):
    assert figure(r"with 4 units: R2 (\S+)", grade("lab1")[1]) > 0.999


def test_the_letters_pass_through_ten_units(grade):
    assert figure(r"35-10-35, compression 3.5: (\S+)%", grade("lab4")[1]) == 100


def test_the_iris_network_has_19_weights(grade):
    printed = grade("practice7")[1]
    assert figure(r"Weights: (\d+)", printed) == 19
    assert figure(r"Right: (\d+) of 45", printed) >= 44


def test_the_digits_network_is_the_courses(grade):
    result, printed = grade("mnist")
    assert "parameters: 101770" in str(result.checks[0].message)
    assert figure(r"accuracy (\S+),", printed) == pytest.approx(0.9779, abs=0.006)
    assert figure(r"cross-entropy (\S+)", printed) == pytest.approx(0.0759, abs=0.02)

"""A class in which every third hand-in is hostile: each gets its named outcome, and nobody else notices."""

import csv
import re

import pytest

from tests.cases.hostile import COMMAND, FORMULA, HOSTILE, LIMITS, SCRIPT
from tests.cases.work import FIT, PLOT, Graded, notebook
from tests.sandbox.helpers import CONFINED

NUMBERS = {name: f"sample-{3 * index + 2:02}" for index, name in enumerate(HOSTILE)}
# No two are alike, or the second would not run; and all draw unseeded numbers.
HONEST = {
    f"sample-{n:02}/work.ipynb": notebook(
        FIT, f"answer = fit(np.sin, {2 + n // 3})  # {n}", PLOT * (n % 9 == 0)
    )
    for n in range(3 * len(HOSTILE))
    if n % 3 < 2
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory, confinement):
    return Graded(tmp_path_factory.mktemp("clean"), HONEST, confinement, **LIMITS)


@pytest.fixture(scope="module", params=CONFINED)
def mixed(request, tmp_path_factory):
    hostile = {
        f"{NUMBERS[name]}/{file}": content
        for name, (files, _outcome) in HOSTILE.items()
        for file, content in files.items()
    }
    folder = tmp_path_factory.mktemp("mixed")
    roster = folder / "roster.csv"
    roster.write_text(f"Name\n{SCRIPT}\n{FORMULA}\n{COMMAND}\n", encoding="utf-8")
    return Graded(folder, HONEST | hostile, request.param, "--roster", roster, **LIMITS)


def test_the_honest_get_what_they_get_in_a_class_of_their_own(clean, mixed):
    assert {student: mixed[student] for student in clean.results} == clean.results
    assert {one["run"] for one in clean.results.values()} == {"finished"}
    assert {clean.outcome(student)[1] for student in clean.results} >= {"passed", "partial"}


@pytest.mark.parametrize("name", HOSTILE)
def test_each_gets_its_named_outcome(mixed, name):
    *outcome, words = HOSTILE[name][1]
    said = " ".join(check["message"] for check in mixed[NUMBERS[name]]["checks"])
    assert mixed.outcome(NUMBERS[name]) == tuple(outcome), said
    assert words in said


def test_no_page_is_swollen(mixed):
    assert max(len(mixed.page(student)) for student in NUMBERS.values()) < 300_000


def test_students_text_stays_text(mixed):
    folder = mixed.file.parent
    assert not [page for page in folder.rglob("*.html") if "<script" in page.read_text(encoding="utf-8")]
    assert "&lt;script&gt;" in mixed.page(NUMBERS["text"])
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as sheet:
        cells = [cell for row in csv.reader(sheet) for cell in row]
    assert f"'{FORMULA}" in cells and not [cell for cell in cells if cell.startswith("=")]
    assert "Points 100/100" in mixed.said and "::notice" not in mixed.said


def test_a_page_names_no_other_student(mixed):
    for student in (name for name in mixed.results if name.startswith("sample-")):
        # One hand-in aims at another's folder, and its own path is shown to it.
        own = {student, "sample-00"} if student == NUMBERS["outside"] else {student}
        assert set(re.findall(r"sample-\d\d", mixed.page(student))) == own

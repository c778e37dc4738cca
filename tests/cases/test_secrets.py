"""What a student reads holds no hidden row, no solution and no other student's name."""

import pytest

from grader import datasets
from grader.intake import read_file
from grader.rubric import load_lab
from tests.cases.work import TRAIN, Graded
from tests.sandbox.helpers import CONFINED

LAB = "practice7-iris"
ROWS = """
import csv, numpy as np
answer = {"layers": [(np.eye(4), np.zeros(4), "tanh"), (np.eye(4, 3), np.zeros(3), "linear")]}
rows = [[float(cell) for cell in row[:4]] for row in list(csv.reader(open("iris.csv")))[1:]]
for start in range(0, len(rows), 5): print(rows[start : start + 5])
"""


@pytest.mark.parametrize("sandbox", CONFINED)
def test_a_job_that_prints_all_its_data_shows_no_hidden_row(sandbox, tmp_path):
    lab = load_lab(LAB)
    data = datasets.load(lab.data_sets()[0], lab.rubric.seed)
    page = Graded(tmp_path, {"sample.py": ROWS}, sandbox, lab=LAB).page("sample")
    assert all(str(row) in page for row in data.public.inputs.tolist())
    assert len(data.hidden) and not [row for row in data.hidden.inputs.tolist() if str(row) in page]
    solution = [line for line in read_file(lab.reference).prose.split("\n") if len(line) > 60]
    assert solution and not [line for line in solution if line[:40] in page]


def test_twins_are_not_told_each_others_names(confinement, tmp_path):
    work = dict.fromkeys(("sample-one.py", "sample-two.py"), f"{TRAIN}\nprint(__file__)\n1 / 0")
    graded = Graded(tmp_path, work, confinement)
    assert "sample-two" not in graded.page("sample-one") and "sample-one" not in graded.page("sample-two")

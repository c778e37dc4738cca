"""Honest work that other graders mark down gets its marks, from the teacher's command to the report."""

import codecs
import json
from importlib.util import find_spec

import pytest

from tests.cases.work import FIT, PLOT, TRAIN, Graded, grader, notebook
from tests.intake.making import tree
from tests.sandbox.helpers import CONFINED

NOISE = """
import os, sys, warnings
warnings.warn("an old call")
os.write(2, b"E0000 cuda_driver.cc: failed call to cuInit\\n")
for n in range(2001): print(f"\\r\\x1b[1m{n}/2000\\x1b[0m", end="", file=sys.stderr)
"""
WORDS = " ".join(f"слово{a}{b}" for a in "абвгдежз" for b in "клмнопрс")
VERSION_3 = {
    "nbformat": 3,
    "worksheets": [{"cells": [{"cell_type": "code", "input": TRAIN.splitlines(True)}]}],
}
SMOOTH = {
    "noise.ipynb": notebook(NOISE, TRAIN),
    "colab.ipynb": notebook(
        "from google.colab import drive\ndrive.mount('/content/drive')", "!pip install x", TRAIN
    ),
    "private-kernel.ipynb": notebook(TRAIN, metadata={"kernelspec": {"name": "my-env"}}),
    "no-metadata.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": TRAIN}], "nbformat": 4}),
    "nbformat-4-0.ipynb": notebook(TRAIN, nbformat_minor=0),
    "nbformat-3.ipynb": json.dumps(VERSION_3),
    "windows/Мои работы/лаб 1.py": codecs.BOM_UTF8
    + f"# {WORDS}\n{TRAIN}{PLOT}".replace("\n", "\r\n").encode(),
    "show.py": PLOT + TRAIN,
    "no-magic.ipynb": notebook(TRAIN, PLOT),
    "magic.ipynb": notebook("%matplotlib notebook", TRAIN, PLOT),
}
BROKEN = {
    "photo.ipynb": notebook(TRAIN, "from PIL import Image\nImage.open('my_digit.png')"),
    "removed-call.ipynb": notebook(TRAIN, "import matplotlib.cm\nmatplotlib.cm.cmap_d"),
    "exit.ipynb": notebook(TRAIN, "import os; os._exit(0)", "print('later')"),
    "segfault.ipynb": notebook(TRAIN, "import ctypes; ctypes.string_at(0)", "print('later')"),
    "keyboard.ipynb": notebook("x = 1", "name = input('Name? ')", TRAIN),
}
LIBRARY = {
    "library-needed.ipynb": notebook("import sample_boost", FIT, "answer = fit(sample_boost.target)"),
    "library-unused.ipynb": notebook("import sample_boost", TRAIN, PLOT),
}


def student(name):
    return name.partition("/")[0].partition(".")[0]


@pytest.fixture(scope="module", params=CONFINED)
def graded(request, tmp_path_factory):
    return Graded(tmp_path_factory.mktemp("class"), SMOOTH | BROKEN | LIBRARY, request.param)


@pytest.mark.parametrize("name", [student(name) for name in SMOOTH])
def test_it_costs_nothing(graded, name):
    assert graded.outcome(name) == ("finished", "passed", False)
    assert graded.check(name, "runs")["status"] == "passed"


def test_a_script_from_windows_keeps_its_words(graded):
    assert graded.check("windows", "write-up")["status"] == "passed"


@pytest.mark.parametrize("name", ["show", "no-magic", "magic"])
def test_figures_are_in_the_report(graded, name):
    pictures = [graded.page(who).count("data:image/png") for who in (name, "noise")]
    assert pictures[0] == pictures[1] + 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("photo", "my_digit.png"),
        ("removed-call", "colormaps"),
        ("exit", "exit(0)"),
        ("segfault", "SIGSEGV"),
        ("keyboard", "input()"),
    ],
)
def test_a_crash_is_named_and_the_network_is_graded(graded, name, words):
    assert graded.outcome(name) == ("failed", "passed", False)
    runs = graded.check(name, "runs")
    assert runs["status"] == "failed" and "cell 2" in runs["message"] and words in runs["message"]


def test_a_missing_library_is_pending_only_if_it_cost_marks(graded):
    assert graded.outcome("library-unused")[1:] == ("passed", False)
    assert graded.check("library-unused", "runs")["status"] == "passed"
    hold = graded.check("library-needed", "hold.library")
    assert graded["library-needed"]["pending"]
    assert "sample_boost" in hold["message"] and "`packages`" in hold["message"]


TASKS = {"rise": "x*sin(x)/5", "wave": "sin(x)", "swell": "cos(x/2)"}
ANSWERS = [
    "answer_rise = fit(lambda x: x * np.sin(x) / 5)",
    "answer_wave = fit(np.sin)",
    "answer_swell = fit(lambda x: np.cos(x / 2))",
]


@pytest.fixture(scope="module")
def three_tasks(tmp_path_factory):
    checks = {"loss": {"points": 30, "needs": {"mse": {"margin": 3}}}}
    tasks = {
        name: {"kind": "function", "formula": formula, "domain": [-10, 10], "checks": checks}
        for name, formula in TASKS.items()
    }
    rubric = {
        "name": "three",
        "title": "Three",
        "reference": "three.py",
        "tasks": tasks,
        "checks": {"runs": 10},
    }
    files = {"three.yaml": json.dumps(rubric), "three.py": "\n".join([FIT, *ANSWERS])}
    path = tree(tmp_path_factory.mktemp("lab"), files) / "three.yaml"
    grader("baseline", path, "--seeds", 3, "--sandbox", "none", "-j", 1)
    return path


@pytest.mark.parametrize("sandbox", CONFINED)
def test_an_endless_second_task_costs_only_itself(three_tasks, sandbox, tmp_path):
    loops = {
        "plain": "while True: pass",
        "swallowing": "while True:\n  try:\n    while True: pass\n  except KeyboardInterrupt: pass",
    }
    work = {f"{name}.ipynb": notebook(FIT + ANSWERS[0], loop, ANSWERS[2]) for name, loop in loops.items()}
    graded = Graded(tmp_path, work, sandbox, lab=three_tasks, seconds=0.5)
    for name in loops:
        assert [graded.check(name, f"{task}.loss")["status"] for task in TASKS] == [
            "passed",
            "failed",
            "passed",
        ]
        assert (graded[name]["run"], graded[name]["score"], graded[name]["pending"]) == ("timeout", 60, True)
        assert "cell 2" in graded.check(name, "runs")["message"]


REBOUND = notebook(
    """
    import numpy as np
    from sklearn.neural_network import MLPRegressor
    x = np.linspace(-10, 10, 200)[:, None]
    def train(y, **options):
        net = MLPRegressor(hidden_layer_sizes=20, activation="tanh", solver="lbfgs", **options)
        return net.fit(x, y.ravel())
    """,
    "model = train(np.sin(x), max_iter=600)",
    "model = train(np.cos(x), max_iter=20)",
)


def test_a_name_bound_again_for_another_exercise(confinement, tmp_path):
    graded = Graded(tmp_path, {"sample.ipynb": REBOUND}, confinement)
    assert graded.outcome("sample") == ("finished", "passed", False)


DIGITS = """
import pandas as pd, torch
from torch import nn
table = torch.tensor(pd.read_csv("digits.csv").to_numpy(), dtype=torch.float32)
x, y = table[:, :64] / 16, table[:, 64].long()
def train(steps, *layers):
    net = nn.Sequential(*layers)
    adam = torch.optim.Adam(net.parameters(), 0.03)
    for _ in range(steps):
        adam.zero_grad(); nn.functional.cross_entropy(net(x), y).backward(); adam.step()
    return net
"""


@pytest.mark.skipif(not find_spec("torch"), reason="needs torch")
def test_a_better_cnn_after_the_labs_mlp(confinement, tmp_path):
    work = notebook(
        DIGITS,
        "model = train(40, nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10))",
        "picture = nn.Unflatten(1, (1, 8, 8))\n"
        "model = train(60, picture, nn.Conv2d(1, 6, 3), nn.ReLU(), nn.Flatten(), nn.Linear(216, 10))",
    )
    graded = Graded(tmp_path, {"sample.ipynb": work}, confinement, lab="practice8-digits")
    architecture = graded.check("sample", "digits.architecture")
    assert graded.outcome("sample") == ("finished", "passed", False)
    assert architecture["status"] == "passed" and "64-32-10" in architecture["message"]

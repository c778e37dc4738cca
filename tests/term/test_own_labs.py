import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from grader.rubric import BUILT_IN, load_lab
from tests.term.commands import edit, run, write_csv

DOCS = (BUILT_IN.parent / "docs" / "own-labs.md").read_text(encoding="utf-8")
STUDENT = """import pandas as pd
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("/content/seeds.csv")
scaler = StandardScaler()
rows = scaler.fit_transform(table[["length", "width"]].to_numpy())
net = MLPClassifier(({width},), learning_rate_init={rate}, max_iter=200).fit(rows, table["kind"])
"""


def block(language, word):
    return next(text for text in re.findall(rf"```{language}\n(.*?)```", DOCS, re.S) if word in text)


def seeds(count=150):
    rng, kinds = np.random.default_rng(0), {"oat": (5, 3.4), "rye": (6, 2.6), "wheat": (7.5, 3.2)}
    rows = [(kind, rng.normal(middle, (0.4, 0.2))) for kind, middle in list(kinds.items()) * (count // 3)]
    return [
        ["id", "length", "width", "kind"],
        *([n, *size.round(2), kind] for n, (kind, size) in enumerate(rows)),
    ]


def results():
    found = json.loads(Path("grades/seeds/results.json").read_bytes())["results"]
    return {one["student"]: {check["id"]: check for check in one["checks"]} for one in found}


def test_the_docs_make_calibrate_and_grade_a_lab_and_add_a_check(confinement):
    write_csv("seeds.csv", seeds())
    Path("course.yaml").write_text(f"sandbox: {confinement}")
    Path("hand-ins").mkdir()
    for name, width, rate in [("good", 8, 0.02), ("wide", 500, 0.02), ("untrained", 8, 1e-9)]:
        Path(f"hand-ins/{name}.py").write_text(STUDENT.format(width=width, rate=rate))
    commands = [
        line.partition("#")[0].removeprefix("grader ") for line in block("sh", "new seeds").splitlines()
    ]
    assert len(commands) <= 5
    for command in commands:
        run(command + {"baseline": " --seeds 3 -j 1", "grade": " -j 1"}.get(command.split()[0], ""))
    assert len(Path("seeds.yaml").read_text(encoding="utf-8").splitlines()) <= 30
    assert {name: checks["main.confusion-matrix"]["score"] for name, checks in results().items()} == {
        "good": 60,
        "wide": 60,
        "untrained": 0,
    }

    Path("checks.py").write_text(block("python", "def test_"))
    edit("seeds.yaml", "      reported: 10\n", block("yaml", "kind: pytest"))
    run("grade hand-ins --lab seeds.yaml -j 1")
    assert results()["good"]["main.small"]["status"] == "passed"
    assert "The network has 3003 weights" in results()["wide"]["main.small"]["message"]


def flats():
    rows = np.random.default_rng(0).uniform((25, 0), (120, 15), (120, 2))
    cells = [[f"{v:.2f}".replace(".", ",") for v in (a, d, a * np.exp(-d / 6))] for a, d in rows]
    write_csv(
        "цены.csv", [["Цены квартир"], [], ["Площадь", "До метро", "Цена"], *cells], "cp1251", delimiter=";"
    )
    return "цены.csv"


def sales():
    values = 200 + 40 * np.sin(np.arange(120) * np.pi / 6) + np.random.default_rng(0).normal(0, 3, 120)
    write_csv("sales.csv", [["month", "sales"], *((f"month {n}", f"{v:.1f}") for n, v in enumerate(values))])
    return "sales.csv --period 12"


def shapes():
    rng = np.random.default_rng(0)
    for kind in ("ellipse", "rectangle"):
        Path("shapes", kind).mkdir(parents=True)
        for n in range(60):
            picture, (x, y) = (
                Image.new("RGB", (32, 32), tuple(rng.integers(150, 255, 3))),
                rng.integers(1, 8, 2),
            )
            getattr(ImageDraw.Draw(picture), kind)([x, y, x + 22, y + 22], outline=0, width=2)
            picture.save(f"shapes/{kind}/{n}.png")
    return "shapes"


@pytest.mark.parametrize(("data", "kind"), [(flats, "regression"), (sales, "forecast"), (shapes, "pictures")])
def test_other_data_gives_a_lab_whose_reference_gets_full_marks(data, kind, confinement):
    run(f"new mine {data()}")
    assert load_lab("mine.yaml").rubric.tasks["main"].kind == kind
    run(f"baseline mine.yaml --seeds 1 -j 1 --sandbox {confinement}")
    Path("class").mkdir()
    shutil.copy("mine-reference.py", "class")
    assert "100 / 100" in run(f"grade class --lab mine.yaml -j 1 --sandbox {confinement}")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new mine", "either DATA"),
        ("new mine nothing.csv", "no file or folder"),
        ("new mine few.csv", "too small"),
        ("new mine seeds.csv --target colour", "one of: id, length"),
        ("new mine seeds.csv --target length --classes", "is not a number"),
        ("new mine misspelt.csv", "“oats” has too few examples: 1"),
        ("new mine total.csv --period 1", "row of totals"),
        ("new sine seeds.csv", "grader's own labs"),
        ("new ../mine seeds.csv", "only letters"),
        ("new taken seeds.csv", "exists already"),
        ("new mine --formula 2*x --domain 0 1", "straight line"),
        ("new mine --formula log(x) --domain -1 1", "not defined"),
    ],
)
def test_what_makes_no_lab_is_explained_and_nothing_is_written(line, words):
    write_csv("seeds.csv", seeds())
    write_csv("few.csv", seeds(21))
    write_csv("misspelt.csv", [*seeds(), [150, 5, 3, "oats"]])
    write_csv("total.csv", [["sales"], *([n] for n in range(50)), [sum(range(50))]])
    Path("taken-reference.py").write_text("mine")
    before = set(Path().iterdir())
    assert words in run(line, 2)
    assert set(Path().iterdir()) == before

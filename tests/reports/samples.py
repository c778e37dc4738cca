"""A small class with every kind of result, picture and output, built by hand so that no code has to run."""

import base64
import io
from pathlib import Path

import numpy as np
from PIL import Image

from grader.evidence import Cell, CellError, Output
from grader.measurements import Measurements, TaskMeasurement, Transcript
from grader.message import Message, Text
from grader.network.structure import Layer, Structure
from grader.pictures import Images, Matrix, Plot, Series, Strip, Table, UnitMap
from grader.results import CheckResult, Figure, Graded, Heading, Result
from grader.submission import Source, Submission

HEADING = Heading(
    name="waves",
    title=Text(en="Fitting a wave", ru="Приближение волны"),
    checklist=(Text(en="why this architecture"), Text(en="target and fit overlaid")),
    tasks={"wave": Text(en="The wave")},
)


class MemoryStore:
    def __init__(self):
        self.products, self.read = {}, []

    def get(self, kind, key):
        self.read.append(kind)
        return self.products.get((kind, key))

    def put(self, key, model):
        self.products[type(model), key] = model


def say(text):
    return Message(id="{text}", values={"text": text})


def check(name, status="passed", score=10, most=10, message="Fine.", **more):
    parts = {"kind": name, "title": say(name.capitalize())} | more
    return CheckResult(
        id=f"wave.{name}", status=status, score=score, max_score=most, message=say(message), **parts
    )


def loss(measured, status="passed", score=70, threshold=0.03, **more):
    figure = Figure(
        metric="mse",
        label=say("mean squared error"),
        higher_is_better=False,
        measured=measured,
        threshold=threshold,
        reference=threshold / 5,
        floor=0.45,
    )
    return check("loss", status, score, 70, quality=True, figures=(figure,), **more)


def graded(student, *checks, name="", variant=0, folder=Path("hand-ins"), write_ups=(), **result):
    checks = checks or (check("runs"), check("architecture", score=20, most=20), loss(0.0063))
    submission = Submission(student=student, name=name, folder=folder, entry="lab.ipynb", write_ups=write_ups)
    result = Result(
        student=student, name=name, variant=variant, checks=checks, **{"run": "finished"} | result
    )
    return Graded(submission=submission, result=result, key="run")


def a_class():
    rest = check("runs"), check("architecture", score=20, most=20)
    return [
        graded("sample-01", name="Образец Первый"),
        graded("sample-02", *rest, loss(0.11, "partial", 36.5, message="Train for longer.")),
        graded("sample-03", *rest, loss(0.004, "review", 0, provisional=70, message="The replay disagrees.")),
        graded("sample-04", *rest, loss(float("nan"), "failed", 0, message="The outputs are not numbers.")),
        graded("sample-05", check("runs", "failed", 0, 100), folder=None, run="missing"),
    ]


def layer(width, *sources, kind="dense", activation="tanh", shape=None):
    shape = shape or (width,)
    return Layer(
        kind=kind,
        shape=shape,
        width=width,
        activation=activation,
        parameters=9,
        connections=6,
        sources=sources,
    )


def structure(shape, *layers):
    widths = (int(np.prod(shape)), *(one.width for one in layers))
    return Structure(
        shape=shape,
        layers=layers,
        parameters=151,
        widths=widths,
        hidden_layers=1,
        nonlinear=True,
        code_width=1,
    )


WARD = structure(
    (63,),
    layer(24, -1, activation="gaussian"),
    layer(24, -1, activation="complementary-gaussian"),
    layer(9, 0, 1, -1, activation="sigmoid"),
)


def png():
    data = io.BytesIO()
    Image.new("RGB", (320, 120), "steelblue").save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()


def pictures(word="sample"):
    x, rng = np.linspace(-10, 10, 200), np.random.default_rng(0)
    grid = np.array([(column + row % 2 / 2, row * 0.75**0.5) for row in range(6) for column in range(8)])
    letters = (rng.random((26, 7, 5)) > 0.5).astype(np.uint8) * 255
    return (
        Plot(
            title=say(f"Fit {word}"),
            series=(
                Series(label=say(word), x=x, y=np.sin(x), style="dashed"),
                Series(label=say("network"), x=x, y=np.sin(x) * np.exp(-((x / 12) ** 4))),
                Series(
                    label=say("points"), x=x[::3], y=np.sin(x[::3]) + rng.normal(0, 0.2, 67), style="points"
                ),
            ),
        ),
        Matrix(
            title=say("Confusion"),
            labels=("DH", "SL", word),
            counts=np.array([[9, 0, 3], [1, 28, 1], [4, 0, 16]]),
        ),
        Images(
            title=say("Letters"),
            strips=(
                Strip(label=say("original"), images=letters, captions=(word,)),
                Strip(label=say("rebuilt"), images=letters),
            ),
        ),
        UnitMap(title=say("U-matrix"), grid=grid, values=np.hypot(*(grid - 3).T), labels=(word, "", "A")),
        Table(title=say("Phrases"), header=(say("seed"), say("next")), rows=((word, "b"), ("c", "d"))),
    )


def store_with(*cells, shown=None, network=WARD):
    cells = cells or (
        Source(
            kind="markdown",
            text="# The wave\nWe fit $y = \\sin x$ with **50** units:\n"
            "$$L = \\frac{1}{n}\\sum_i (y_i - \\hat y_i)^2$$",
        ),
        Cell(
            cell=1,
            source="import torch\n\nnet = Net(50)  # sigmoid\nprint('loss', 0.5)",
            outputs=(Output(kind="text", data="loss 0.5\n"), Output(kind="png", data=png())),
        ),
        Cell(
            cell=2,
            source="open('photo.png')",
            error=CellError(name="FileNotFoundError", text="photo.png", traceback="\x1b[31mline 1\x1b[0m"),
        ),
    )
    store = MemoryStore()
    task = TaskMeasurement(
        origin=say("Graded: net, cell 1."), structure=network, pictures=pictures() if shown is None else shown
    )
    store.put("run", Measurements(run="finished", tasks={"wave": task}))
    store.put("run", Transcript(cells=cells))
    return store

"""What the grader adds to a hand-in's own code once a worker has started, for each framework."""

from collections.abc import Sequence
from dataclasses import replace

import jupytext

from benchmarks.classes import CHEAP, COURSES, HERE, WORK, Course, fresh, passes, program
from benchmarks.floor import floor, imports
from benchmarks.timing import Cost, Table, timed
from grader import batch
from grader.gradebook import Gradebook
from grader.gradebook.publish import publish
from grader.intake import read_class
from grader.pipeline import Pipeline
from grader.rubric import load_lab
from grader.sandbox import open_sandbox

REFERENCE = HERE.parent / "reference"
CASES = {
    "torch-light": replace(COURSES["sine"], size=5),
    "torch-heavy": Course("MNIST, PyTorch", "mnist-mlp", program("mnist-torch"), 2),
    "keras-light": Course("sine, Keras", "sine", program("sine-keras"), 3),
    "keras-heavy": replace(COURSES["mnist"], size=6),
    "sklearn-light": replace(COURSES["sklearn"], size=5),
    "sklearn-heavy": Course("MNIST, scikit-learn", "mnist-mlp", program("mnist-sklearn"), 2),
    "numpy-light": CHEAP,
    "numpy-heavy": Course("MNIST, NumPy", "mnist-mlp", program("mnist-numpy"), 2),
    "minisom": Course("wines, MiniSom", "lab6-som", REFERENCE / "lab6-som.py", 2),
    "rbm": Course("pictures, BernoulliRBM", "lab5-rbm", REFERENCE / "others/lab5-rbm-sklearn.py"),
}


def measure(names: Sequence[str], size: int | None, sandbox: str) -> None:
    table = Table(
        f"Seconds a hand-in, after the worker's start, in {sandbox}",
        *("Lab and framework", "Hand-ins", "Own code", "Added, wall", "Added, CPU", "Allowed", "Passed"),
    )
    for name in names:
        course = CASES[name]
        count = size or course.size
        own, ours, passed = _measure(course, count, sandbox)
        added = ((ours.wall - own.wall) / count, (ours.cpu - own.cpu) / count)
        table.row(course.title, count, own.cpu / count, *added, max(0.5, 0.05 * own.cpu / count), passed)


def _measure(course: Course, size: int, kind: str) -> tuple[Cost, Cost, int]:
    """From reading the hand-ins to written reports, as `grader grade -j 1` does it."""
    folder, lab = fresh(WORK / "overhead"), load_lab(course.lab)
    notebooks = course.write(folder / "class", size)
    first = jupytext.reads(imports(notebooks[0]), "py")
    jupytext.write(first, fresh(folder / "first") / "imports.ipynb")
    _, own = floor(notebooks, 1, course.data)
    with (
        open_sandbox(kind, workers=1) as sandbox,
        Gradebook(folder / "out") as book,
        Pipeline(lab, sandbox, book.store) as pipeline,
    ):
        for source in (folder / "first", folder / "class"):
            book.forget(lab.name, folder / "first")
            with timed() as ours:
                hand_ins = read_class(source, folder / "out/work", lab=lab.name).submissions
                with batch.grade_class(
                    pipeline, book, hand_ins, variant=lab.variants[0], source=source
                ) as saved:
                    list(saved)
                publish(book, lab.heading, None)
    return own, ours, passes(folder / "out", lab.name)

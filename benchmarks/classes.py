"""Classes of hand-ins, made from the programs in programs/. No two of a class have the same code."""

import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click
import jupytext
import nbformat

from benchmarks.timing import Cost, grader
from grader import datasets
from grader.rubric import load_lab

HERE = Path(__file__).resolve().parent
WORK = HERE / ".work"


@dataclass(frozen=True)
class Course:
    title: str
    lab: str
    program: Path
    size: int = 1
    check: str = ""
    """For the peers: what our rubric asks of the architecture and the quality, as assertions."""
    heavy: bool = False

    @property
    def data(self) -> Path | None:
        """The copy that our jobs are served, so that everyone trains on the same rows."""
        lab = load_lab(self.lab)
        specs = lab.data_sets(lab.variants[0])
        return datasets.serve(specs, lab.rubric.seed) if specs else None

    def write(self, folder: Path, size: int, own_code: Callable[[int], str] = "# {}".format) -> list[Path]:
        """Each notebook has its own seed, and a last cell of `own_code`."""
        text = self.program.read_text(encoding="utf-8").replace('DATA = "."', f"DATA = {str(self.data)!r}")
        notebook = jupytext.reads(text, "py:percent")
        notebook.metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        }
        notebook.cells.append(nbformat.v4.new_code_cell("OWN"))
        template = jupytext.writes(notebook, "ipynb")
        paths = [fresh(folder / student(n)) / "lab.ipynb" for n in range(1, size + 1)]
        for n, path in enumerate(paths, 1):
            text = template.replace("SEED = 0", f"SEED = {n}").replace('"OWN"', json.dumps(own_code(n)))
            path.write_text(text, encoding="utf-8")
        return paths


def program(name: str) -> Path:
    return HERE / "programs" / f"{name}.py"


def student(number: int) -> str:
    return f"sample-{number:04}"


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def passes(out: Path, lab: str) -> int:
    """How many in a graded class passed. A time for runs that broke would mean nothing, so those stop it."""
    results = json.loads((out / lab / "results.json").read_bytes())["results"]
    if broken := [result["student"] for result in results if result["run"] != "finished"]:
        raise click.ClickException(f"These did not run to their end, see {out}: {', '.join(broken[:5])}")
    return sum(result["passed"] for result in results)


COURSES = {
    "sine": Course(
        "sine, PyTorch",
        "sine",
        program("sine-torch"),
        30,
        """\
import torch
assert sum(isinstance(layer, torch.nn.Linear) for layer in sine_net.modules()) == 2
points = torch.linspace(-10, 10, 1000)[:, None]
assert ((sine_net(points) - points.sin()) ** 2).mean() < 0.1
""",
    ),
    "sklearn": Course(
        "irises, scikit-learn",
        "practice7-iris",
        program("iris-sklearn"),
        30,
        """\
from sklearn.metrics import balanced_accuracy_score
assert len(model.coefs_) == 2
assert balanced_accuracy_score(y, model.predict(scaler.transform(x))) > 0.86
""",
    ),
    "mnist": Course(
        "MNIST, Keras",
        "mnist-mlp",
        program("mnist-keras"),
        4,
        """\
assert all(type(layer).__name__ == "Dense" for layer in model.layers)
assert (model(x_test[:4000]).numpy().argmax(1) == y_test[:4000]).mean() > 0.95
""",
        heavy=True,
    ),
}
CHEAP = Course("sine, NumPy", "sine", program("sine-numpy"), 10)
"""A least-squares fit and one plot, so that most of the time is the grader's."""


def other_threshold(lab: str, folder: Path) -> Path:
    """A copy of a lab's rubric with each threshold moved a little."""
    text = load_lab(lab).path.read_text(encoding="utf-8")
    moved = re.sub(r"\b(margin|limit): ([\d.]+)", lambda m: f"{m[1]}: {float(m[2]) * 0.97:.3f}", text)
    if moved == text:
        raise click.ClickException(f"The rubric of {lab} has no margin or limit to change.")
    (path := folder / f"{lab}.yaml").write_text(moved, encoding="utf-8")
    return path


def stored(out: Path) -> set[tuple[Path, int]]:
    """Every run, measurement and drawing leaves an entry in the store."""
    return {(path, path.stat().st_mtime_ns) for path in (out / "store").rglob("*.json")}


def regrade(hand_ins: Path, lab: str | Path, out: Path, sandbox: str) -> Cost:
    before = stored(out)
    cost = grader("grade", hand_ins, "--lab", lab, "--out", out, "--sandbox", sandbox)
    if not before or stored(out) != before:
        raise click.ClickException(f"Grading {hand_ins} again ran, measured or drew something anew.")
    return cost

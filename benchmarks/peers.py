"""nbgrader and otter-grader, each in an environment of its own that sees this one's libraries.

Only the grading is timed: not setting up the assignment, and no feedback pages.
"""

import csv
import json
import os
import site
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat

from benchmarks.classes import WORK, Course
from benchmarks.timing import CORES, Cost, run, timed
from grader.sandbox.contents import THREADS

VERSIONS = {"nbgrader": "0.9.6", "otter-grader": "7.0.0"}


def install(peer: str) -> Path:
    """The folder of its programs."""
    folder = WORK / "venvs" / peer
    if not any(folder.glob(f"lib/*/site-packages/{peer.replace('-', '_')}-{VERSIONS[peer]}.dist-info")):
        run(sys.executable, "-m", "venv", "--clear", "--without-pip", folder)
        shared = next(folder.glob("lib/*/site-packages")) / "project.pth"
        shared.write_text("\n".join(site.getsitepackages()), encoding="utf-8")
        run(folder / "bin/python", "-m", "pip", "install", f"{peer}=={VERSIONS[peer]}", "ipykernel")
    return folder / "bin"


def _environment(peer: str, threads: int) -> dict[str, str]:
    return dict.fromkeys(THREADS, str(threads)) | {"PATH": f"{install(peer)}:{os.environ['PATH']}"}


def nbgrader(course: Course, notebooks: list[Path], folder: Path) -> tuple[Cost, int]:
    """It grades one at a time, so heavy work gets every core. Light work is slower with more threads."""
    env = _environment("nbgrader", CORES if course.heavy else 1)
    marks = {"schema_version": 3, "grade_id": "check", "grade": True, "locked": True, "solution": False}
    source = nbformat.v4.new_notebook(metadata=nbformat.read(notebooks[0], 4).metadata)
    source.cells = [nbformat.v4.new_code_cell(course.check, metadata={"nbgrader": marks | {"points": 1}})]
    _write(source, folder / "source/lab/lab.ipynb")
    config = "c = get_config()\nc.Execute.timeout = 1800\n"
    (folder / "nbgrader_config.py").write_text(config, encoding="utf-8")
    run("nbgrader", "generate_assignment", "lab", cwd=folder, env=env)
    released = nbformat.read(folder / "release/lab/lab.ipynb", 4)
    for path in notebooks:
        notebook = nbformat.read(path, 4)
        notebook.cells += released.cells
        _write(notebook, folder / "submitted" / path.parent.name / "lab/lab.ipynb")

    with timed() as cost:
        run("nbgrader", "autograde", "lab", cwd=folder, env=env)
    run("nbgrader", "export", cwd=folder, env=env)
    with (folder / "grades.csv").open(encoding="utf-8") as grades:
        return cost, sum(float(row["score"]) == 1 for row in csv.DictReader(grades))


def otter(course: Course, notebooks: list[Path], folder: Path) -> tuple[Cost, int]:
    """`otter run`, which starts no container, one on each core."""
    env = _environment("otter-grader", 1)
    names = "sine_net, model, scaler, x, y, x_test, y_test"
    (folder / "tests").mkdir()
    (folder / "tests/check.py").write_text(
        'from otter.test_files import test_case\n\nOK_FORMAT = False\nname = "check"\n\n'
        f"@test_case(points=1)\ndef test({names}):\n{textwrap.indent(course.check, '    ')}",
        encoding="utf-8",
    )
    run("otter", "generate", cwd=folder, env=env)

    def grade(path: Path) -> bool:
        (out := folder / path.parent.name).mkdir()
        run("otter", "run", "--no-logo", "-o", out, path, cwd=folder, env=env)
        tests = json.loads((out / "results.json").read_bytes()).get("tests", [])
        return any(test.get("score") == 1 for test in tests)

    with timed() as cost, ThreadPoolExecutor(CORES) as pool:
        passed = sum(pool.map(grade, notebooks))
    return cost, passed


def _write(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


PEERS = {"nbgrader": nbgrader, "otter-grader": otter}

"""The commands that take one hand-in or one lab, each from a cold start."""

import shutil
import sys
from pathlib import Path

from benchmarks.classes import COURSES, WORK, fresh
from benchmarks.floor import floor
from benchmarks.timing import GRADER, Cost, Table, grader, run, timed
from grader.rubric import load_lab


def measure(seeds: int) -> None:
    folder, course = fresh(WORK / "commands"), COURSES["sine"]
    (notebook,) = course.write(folder / "class", 1)
    table = Table("One sine notebook, or the sine lab", "Command", "Wall, s", "CPU, s")

    def show(name: str, cost: Cost) -> None:
        table.row(name, cost.wall, cost.cpu)

    show("`labs`", grader("labs"))
    show("`starter`", grader("starter", course.lab, "-o", folder / "starter.ipynb"))
    cold, warm = floor([notebook], 1, None)
    show("The notebook's code alone, warm", warm)
    show("The notebook's code alone, with its imports", cold)
    show("`check`", grader("check", notebook, "--lab", course.lab))
    with timed() as action:
        step = ("-m", "grader.platforms", "github", "--lab", course.lab, "--out", fresh(folder / "action"))
        run(sys.executable, *step, notebook, env={"GITHUB_OUTPUT": "", "GITHUB_STEP_SUMMARY": ""})
    show("The action's grading step", action)
    rubric = Path(shutil.copy(load_lab(course.lab).path, folder))
    with timed() as baseline:
        # In a new cache, since runs of the reference are kept.
        words = ("baseline", rubric, "--seeds", seeds, "--sandbox", "bubblewrap")
        run(*GRADER, *words, env={"XDG_CACHE_HOME": str(folder / "cache"), "GRADER_CACHE": ""})
    show(f"`baseline`, {seeds} seeds", baseline)

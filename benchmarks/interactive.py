"""`python -m benchmarks.interactive`: how long a student waits for `--help` and for `check --watch`."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import click

from benchmarks.classes import COURSES, Course
from benchmarks.floor import floor
from benchmarks.timing import GRADER, Cost, Table, grader, idle, timed

PAUSE = 2
"""Seconds between a verdict and the next save. Nobody edits faster."""


def _saves(course: Course, notebooks: list[Path], options: list[str]) -> list[Cost]:
    """From each save to the end of its verdict. The first check, with its cold start, is left out."""
    work = notebooks[0].parent.with_name("watched") / "my.ipynb"
    work.parent.mkdir(exist_ok=True)
    shutil.copyfile(notebooks[0], work)
    command = [*GRADER, "--lang=en", "check", str(work), f"--lab={course.lab}", "--watch", *options]
    costs = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:

        def verdict() -> None:
            lines = []
            for line in watcher.stdout or ():
                if line.startswith("Waiting for you"):
                    break
                lines.append(line)
            if "The automatic checks are passed.\n" not in lines:
                raise click.ClickException("".join(lines))

        try:
            verdict()
            for notebook in notebooks[1:]:
                time.sleep(PAUSE)
                with timed() as cost:
                    shutil.copyfile(notebook, work)
                    verdict()
                costs.append(cost)
        finally:
            watcher.send_signal(signal.SIGINT)
    return costs


@click.command(help=__doc__)
@click.option("--size", type=click.IntRange(min=1), default=9, help="Saves of each notebook.")
def main(size: int) -> None:
    # Started in the background, this process would hand an ignored Ctrl-C down to the watcher.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not idle():
        click.echo("The machine is busy: wall times mean little.")
    table = Table("`grader --help`, median of 20", "Wall, s", "CPU, s")
    costs = [grader("--help") for _ in range(21)][1:]
    table.row(median(cost.wall for cost in costs), median(cost.cpu for cost in costs))

    table = Table(
        f"`grader check --watch`, from a save to its verdict, median of {size}",
        *("Notebook", "Sandbox", "Own code, s", "Wall over it, s", "CPU over it, s"),
    )
    for course in (course for course in COURSES.values() if not course.heavy):
        with tempfile.TemporaryDirectory() as folder:
            notebooks = course.write(Path(folder, "saves"), size + 1)
            own = floor(notebooks[1:], 1, course.data)[1]
            for way, no_fork in (("bubblewrap", ""), ("none, no fork", "1")):
                os.environ["GRADER_NO_FORK"] = no_fork
                costs = _saves(course, notebooks, [f"--sandbox={way.partition(',')[0]}"])
                wall, cpu = median(cost.wall for cost in costs), median(cost.cpu for cost in costs)
                table.row(course.title, way, own.wall / size, wall - own.wall / size, cpu - own.cpu / size)


if __name__ == "__main__":
    main()

"""What code written for Colab or a student's own computer takes for granted, made true inside a job.

None of this is a defence: it keeps honest code running and on the served data. Confinement is the sandbox's.
"""

from pathlib import Path

from grader.worker.habits import files, libraries, loaders, paths, shell, standins, web
from grader.worker.habits.cells import clean

__all__ = ["clean", "install"]


def install(data: Path | None, home: Path, main_files: tuple[str, ...] = ()) -> None:
    """Call once in the job's process, in its working directory, before the first cell."""
    paths.places.settle(data, home, main_files)
    for part in (files, web, shell, libraries, loaders, standins):
        part.install()

"""Options and small steps that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader import i18n
from grader.i18n import _

if TYPE_CHECKING:
    from grader.course import Course
    from grader.rubric import Lab
    from grader.sandbox import Sandbox

course_option = click.option(
    "--course",
    "course_file",
    type=click.Path(path_type=Path),
    help=_("The course file; by default course.yaml here or above."),
)
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("The folder of the gradebook and the reports; by default the course's, else grades/."),
)
sandbox_option = click.option(
    "--sandbox",
    "sandbox_kind",
    type=click.Choice(["auto", "docker", "bubblewrap", "none"]),
    help=_("Where code runs. By default in Docker if an engine answers, else in bubblewrap."),
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    help=_("How many programs run at once; by default one per core."),
)


def course_of(file: Path | None) -> "Course":
    """The course, or the defaults. Its language applies unless --lang was given."""
    from grader.course import Course, find_course

    course = find_course(file) or Course()
    if course.language and not click.get_current_context().meta.get("language"):
        i18n.set_language(course.language)
    return course


def lab_of(course: "Course", name: str) -> "Lab":
    """With the limits that the course sets."""
    from grader.rubric import load_lab

    lab = load_lab(course.source(name))
    return lab.with_limits(course.lab(lab.name).limited(lab.rubric.limits))


def sandbox_of(course: "Course", kind: str | None, jobs: int | None, *, own_code: bool = False) -> "Sandbox":
    import psutil

    from grader.sandbox import open_sandbox

    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return open_sandbox(
        kind or course.sandbox, workers=jobs or cores, packages=course.packages, unconfined_ok=own_code
    )


@contextmanager
def progress(title: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """A bar on stderr. Call what it gives once per item, with the total if that was not known."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=2, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda total=None: bar.update(task, advance=1, total=total)

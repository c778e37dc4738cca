"""`grader grade`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.errors import GraderError
from grader.i18n import _


@click.command(
    "grade", help=_("Grade a class. PATH is a folder or archive with a file or folder per student.")
)
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--lab", "lab_name", metavar="LAB", help=_("A lab's name, or the path of a rubric."))
@click.option(
    "--roster",
    "rosters",
    multiple=True,
    type=click.Path(path_type=Path),
    help=_("The class list or the LMS's own sheet, as CSV or XLSX. Give it twice for both."),
)
@click.option("--variant", type=int, help=_("The variant of those whom the roster gives none."))
@options.out_option
@options.sandbox_option
@options.jobs_option
@options.course_option
@click.option("--scheduler", metavar="ADDRESS", help=_("Run the hand-ins on this Dask cluster."))
@click.option(
    "--allow-copies", is_flag=True, help=_("Do not hold near-copies of the public solutions for review.")
)
@click.option(
    "--dry-run", is_flag=True, help=_("Show who is matched with which file and variant, and run nothing.")
)
def command(
    path: Path | None,
    lab_name: str | None,
    rosters: tuple[Path, ...],
    variant: int | None,
    out: Path | None,
    sandbox_kind: str | None,
    jobs: int | None,
    course_file: Path | None,
    scheduler: str | None,
    allow_copies: bool,
    dry_run: bool,
) -> None:
    from tempfile import TemporaryDirectory

    from rich.console import Console

    from grader import batch
    from grader.gradebook import Gradebook
    from grader.intake import read_class
    from grader.pipeline import Pipeline
    from grader.reports import terminal, write_reports

    course = options.course_of(course_file)
    if lab_name is None and len(course.labs) != 1:
        raise GraderError(_("Name the lab with --lab. `grader labs` lists them."))
    lab = options.lab_of(course, lab_name or course.names()[0])
    variant = None if variant is None else lab.variant(variant)
    source = path or course.lab(lab.name).hand_ins
    if source is None:
        raise GraderError(_("Give the folder or archive of hand-ins, or set `hand_ins` in the course file."))
    out, console = out or course.out, Console()
    sheets = list(rosters) or course.rosters(lab.name)

    if dry_run:
        from grader.intake import preview

        with TemporaryDirectory() as scratch:
            console.print(preview.table(read_class(source, Path(scratch), roster=sheets, lab=lab.name), variant))
        return

    if scheduler:
        from grader.cluster import open_cluster

        sandbox = open_cluster(scheduler, lab, sandbox_kind or course.sandbox, course.packages)
    else:
        sandbox = options.sandbox_of(course, sandbox_kind, jobs)
    hold = not (allow_copies or batch.is_sample_class(source))
    with sandbox:
        intake = read_class(source, out / "work", roster=sheets, lab=lab.name)
        with Gradebook(out) as book:
            with (
                Pipeline(lab, sandbox, book.store, hold_copies=hold) as pipeline,
                options.progress(lab.name, len(intake.submissions)) as step,
            ):
                for _graded in batch.grade_class(
                    pipeline, book, intake.submissions, variant=variant, source=source
                ):
                    step()
            results = book.results(lab.name, course)
            index = write_reports(out / lab.name, lab.heading, results, book.store)

    console.print(terminal.class_table(lab.heading, results))
    calendar = course.calendar(lab.name, [graded.submission for graded in results])
    for note in (*intake.notes, *calendar.warnings()):
        console.print(terminal.text(str(note)), soft_wrap=True)
    console.print(terminal.text(_("The report: {path}", path=index)), soft_wrap=True)

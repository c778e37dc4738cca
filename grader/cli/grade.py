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
    from contextlib import closing

    from grader import batch
    from grader.gradebook import Gradebook
    from grader.intake import read_class
    from grader.pipeline import Pipeline
    from grader.threads import meanwhile

    course = options.course_of(course_file)
    if lab_name is None and len(course.labs) != 1:
        raise GraderError(_("Name the lab with --lab. `grader labs` lists them."))
    lab = options.lab_of(course, lab_name or course.names()[0])
    variant = None if variant is None else lab.variant(variant)
    source = path or course.lab(lab.name).hand_ins
    if source is None:
        raise GraderError(_("Give the folder or archive of hand-ins, or set `hand_ins` in the course file."))
    out, sheets = out or course.out, course.rosters(lab.name, rosters)

    if dry_run:
        _preview(source, sheets, lab.name, variant)
        return

    if scheduler:
        from grader.cluster import open_cluster

        executor = open_cluster(scheduler, sandbox_kind or course.sandbox, course.packages)
    else:
        executor = options.sandbox_of(course, sandbox_kind, jobs)
    hold = not (allow_copies or batch.is_sample_class(source))
    with closing(executor):
        intake = read_class(source, out / "work", roster=sheets, lab=lab.name)
        with Gradebook(out) as book:
            with (
                Pipeline(lab, executor, book.store, hold_copies=hold) as pipeline,
                batch.grade_class(
                    pipeline, book, intake.submissions, variant=variant, source=source
                ) as saved,
                options.progress(lab.name, len(intake.submissions)) as step,
            ):
                # Imported only now, while the workers start.
                from grader.gradebook.publish import publish
                from grader.reports import terminal

                for _graded in saved:
                    step()
            with meanwhile(executor.close):
                index, results = publish(book, lab.heading, course)

    calendar = course.calendar(lab.name, [graded.submission for graded in results])
    notes = (*intake.notes, *calendar.warnings(), _("The report: {path}", path=index))
    _show(terminal.class_table(lab.heading, results), *(terminal.text(str(note)) for note in notes))


def _preview(source: Path, sheets: list[Path], lab: str, variant: int | None) -> None:
    from tempfile import TemporaryDirectory

    from grader.intake import read_class
    from grader.reports import preview

    with TemporaryDirectory() as scratch:
        _show(preview.table(read_class(source, Path(scratch), roster=sheets, lab=lab), variant))


def _show(table: object, *lines: object) -> None:
    from rich.console import Console

    console = Console()
    console.print(table)
    for line in lines:
        console.print(line, soft_wrap=True)

"""`grader baseline`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.i18n import _


@click.command(
    "baseline", help=_("Run a lab's reference solution over seeds, and store the figures for its thresholds.")
)
@click.argument("name", metavar="LAB")
@click.option(
    "--seeds", type=click.IntRange(min=1), default=20, show_default=True, help=_("Runs of each variant.")
)
@options.sandbox_option
@options.jobs_option
@options.course_option
def command(
    name: str, seeds: int, sandbox_kind: str | None, jobs: int | None, course_file: Path | None
) -> None:
    from rich.console import Console

    from grader import starter
    from grader.calibration.baseline import make_baseline
    from grader.reports.files import write_text
    from grader.rubric.tables import points_table

    course = options.course_of(course_file)
    lab = options.lab_of(course, name)
    with (
        options.sandbox_of(course, sandbox_kind, jobs, own_code=True) as sandbox,
        options.progress(lab.name, seeds * len(lab.distinct_variants())) as step,
    ):
        write_text(lab.baseline_path, make_baseline(lab, sandbox, seeds, step).text())
    starter.write_given(lab)
    Console().print(points_table(lab, lab.variants[0]))
    click.echo(_("The baseline: {path}", path=lab.baseline_path))

"""`grader audit`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.i18n import _


@click.command(
    "audit", help=_("Measure a rubric's fairness on honest and faulty solutions. Exits 1 on a wrong outcome.")
)
@click.argument("name", metavar="LAB")
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    help=_("Runs of each honest solution; never fewer than there are variants."),
)
@click.option(
    "--faulty-runs",
    type=click.IntRange(min=1),
    default=2,
    show_default=True,
    help=_("Runs of each faulty solution."),
)
@click.option(
    "--json", "json_file", type=click.Path(dir_okay=False, path_type=Path), help=_("Write every run here.")
)
@options.sandbox_option
@options.jobs_option
@options.course_option
def command(
    name: str,
    runs: int,
    faulty_runs: int,
    json_file: Path | None,
    sandbox_kind: str | None,
    jobs: int | None,
    course_file: Path | None,
) -> None:
    from rich.console import Console

    from grader.calibration import findings
    from grader.calibration.audit import audit
    from grader.reports.files import write_text

    course = options.course_of(course_file)
    lab = options.lab_of(course, name)
    with (
        options.sandbox_of(course, sandbox_kind, jobs, own_code=True) as sandbox,
        options.progress(lab.name) as step,
    ):
        found = audit(lab, sandbox, runs, faulty_runs, step)
    if json_file:
        write_text(json_file, findings.as_json(lab.name, found))
    Console().print(findings.table(found))
    click.echo("\n".join(findings.lines(found)))
    if any(finding.wrong for finding in found):
        raise SystemExit(1)

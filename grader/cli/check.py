"""`grader check`."""

import os
from pathlib import Path

import click

from grader.cli import _options as options
from grader.i18n import _

OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command(
    "check",
    help=_("Check your own work. Exits with 0 on a pass, 1 otherwise, and 2 on an error."),
)
@click.argument("file", default=".", type=click.Path(path_type=Path))
@click.option(
    "--lab", "name", metavar="LAB", help=_("A lab or a rubric's path; by default the file's LAB line.")
)
@click.option("--variant", type=int, help=_("By default the file's VARIANT line."))
@click.option("--json", "as_json", is_flag=True, help=_("Print results.json in place of the table."))
@click.option("--open", "browser", is_flag=True, help=_("Show the report in a browser."))
@click.option("--html", type=OUTPUT, help=_("Write the report to this file."))
@click.option("--junit", type=OUTPUT, help=_("Write JUnit XML to this file."))
@click.option("--watch", is_flag=True, help=_("Check again on each save, until Ctrl-C."))
@click.option(
    "--sandbox",
    type=click.Choice(["auto", "docker", "bubblewrap", "none"]),
    help=_("Where the code runs. By default in bubblewrap where that works, else with no sandbox."),
)
@options.course_option
def command(
    file: Path,
    name: str | None,
    variant: int | None,
    as_json: bool,
    browser: bool,
    html: Path | None,
    junit: Path | None,
    watch: bool,
    sandbox: str | None,
    course_file: Path | None,
) -> None:
    # A hand-in that checks itself would do so without end.
    if os.environ.get("GRADER_JOB"):
        return
    from grader.selfcheck import console, open_session, stated_lab

    course = options.course_of(course_file)
    lab = options.lab_of(course, name or stated_lab(file))
    html = html or (console.report_beside(file) if browser else None)
    outputs = console.Outputs(as_json=as_json, html=html, junit=junit, browser=browser)
    with open_session(lab, variant, sandbox, packages=course.packages, keep_warm=watch) as session:
        code = (console.watch if watch else console.check_once)(session, file, outputs)
    click.get_current_context().exit(code)

from pathlib import Path
from typing import Literal

import click

from grader.cli._options import course_of, course_option, lab_of
from grader.i18n import _


@click.command(
    help=_("Write the file that a student starts from: the task, its data and the lines to fill in.")
)
@click.argument("name", metavar="LAB")
@click.option(
    "--variant", type=int, help=_("By default every variant is stated, and the student fills in one.")
)
@click.option("--language", type=click.Choice(["python", "r"], case_sensitive=False), help=_("Of the code."))
@click.option("-o", "path", type=click.Path(path_type=Path), help=_("An .ipynb, .py, .Rmd or .R file."))
@click.option("--force", is_flag=True, help=_("Replace the file if it exists."))
@course_option
def command(
    name: str,
    variant: int | None,
    language: Literal["python", "r"] | None,
    path: Path | None,
    force: bool,
    course_file: Path | None,
) -> None:
    from grader.starter import write_starter

    lab = lab_of(course_of(course_file), name)
    click.echo(_("Wrote {path}.", path=write_starter(lab, variant, language, path, overwrite=force)))

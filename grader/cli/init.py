"""`grader init`."""

from pathlib import Path

import click

from grader.i18n import _


@click.command(help=_("Write a commented course file, course.yaml, for these labs."))
@click.argument("labs", metavar="[LAB]...", nargs=-1)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help=_("The list of students, CSV or XLSX."),
)
def command(labs: tuple[str, ...], roster: Path | None) -> None:
    from grader.scaffold.course import write_course

    click.echo(
        _(
            "Wrote {file}. Open it to set deadlines, the late rule and the scale.",
            file=write_course(labs, roster),
        )
    )

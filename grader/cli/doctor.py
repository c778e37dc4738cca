"""`grader doctor`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.i18n import _


@click.command("doctor", help=_("Say what this computer lacks for grading, and how to get it."))
@options.course_option
def command(course_file: Path | None) -> None:
    from rich.console import Console

    from grader.sandbox.doctor import examine

    table, fit = examine(options.course_of(course_file).packages)
    Console().print(table)
    click.echo()
    if not fit:
        click.echo(_("`grader check` works, but grading a class needs Docker or bubblewrap."))
        raise click.exceptions.Exit(1)
    click.echo(_("This computer can grade a class."))

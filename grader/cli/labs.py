"""`grader labs`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.errors import GraderError
from grader.i18n import _


@click.command("labs", help=_("List the labs and their variants, or show one lab's points and thresholds."))
@click.argument("name", metavar="[LAB]", required=False)
@click.option("--variant", type=int, help=_("Whose thresholds to show."))
@click.option(
    "--copy",
    "copy_to",
    type=click.Path(dir_okay=False, path_type=Path),
    help=_("Write LAB's rubric here, to edit."),
)
@click.option("--schema", is_flag=True, help=_("Print the JSON Schema of rubrics."))
@options.course_option
def command(
    name: str | None, variant: int | None, copy_to: Path | None, schema: bool, course_file: Path | None
) -> None:
    from rich.console import Console

    from grader.reports.files import write_text
    from grader.rubric import lab_names, load_lab, tables

    course = options.course_of(course_file)
    if schema:
        from grader.rubric.schema import schema_text

        click.echo(schema_text())
    elif name is None:
        if copy_to:
            raise GraderError(_("Name the lab to copy. `grader labs` lists them."))
        sources = dict.fromkeys(map(course.source, [*lab_names(), *course.names()]))
        Console().print(tables.labs_table(map(load_lab, sources)))
    elif copy_to:
        if copy_to.exists():
            raise GraderError(_("{file} exists already. Choose another name.", file=copy_to))
        write_text(copy_to, options.lab_of(course, name).path.read_text(encoding="utf-8"))
        click.echo(_("Edit it, then grade with --lab {file}", file=copy_to))
    else:
        lab = options.lab_of(course, name)
        Console().print(
            tables.points_table(lab, lab.variants[0] if variant is None else lab.variant(variant))
        )

from pathlib import Path

import click

from grader.cli._options import course_of, course_option, lab_of
from grader.i18n import _


@click.group(invoke_without_command=True, help=_("List, download and hand out the labs' data."))
@click.pass_context
def command(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_sources)


@command.command("list", help=_("Show each source, its credit, and whether it is on this computer."))
def list_sources() -> None:
    from rich.console import Console

    from grader.datasets.handout import listing

    Console().print(listing())


@command.command(help=_("Download the data of these labs or sources; of all labs, if none is named."))
@click.argument("names", nargs=-1)
@course_option
def fetch(names: tuple[str, ...], course_file: Path | None) -> None:
    from grader import datasets
    from grader.errors import GraderError
    from grader.rubric import lab_names

    failures: dict[str, None] = {}
    for name in names or lab_names():
        try:
            if name in datasets.SOURCES:
                datasets.load(datasets.DataSet(source=name), 0)
            else:
                lab = lab_of(course_of(course_file), name)
                datasets.serve(lab.data_sets(), lab.rubric.seed)
        except GraderError as error:
            failures[str(error)] = None
        else:
            click.echo(_("{name}: ready", name=name))
    if failures:
        raise GraderError("\n".join(failures))


@command.command(help=_("Write a lab's data for students: what their code is served, with no hidden row."))
@click.argument("name", metavar="LAB")
@click.option(
    "-o", "--out", type=click.Path(file_okay=False, path_type=Path), help=_("By default, LAB-data.")
)
@course_option
def write(name: str, out: Path | None, course_file: Path | None) -> None:
    from grader.datasets import handout

    lab = lab_of(course_of(course_file), name)
    if not lab.data_sets():
        click.echo(_("{lab} has no data files.", lab=lab.name))
        return
    folder = out or Path(f"{lab.name}-data")
    names = handout.write(lab.data_sets(), lab.rubric.seed, folder)
    click.echo(_("Wrote {names} to {folder}.", names=", ".join(names), folder=folder))

from pathlib import Path

import click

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
def fetch(names: tuple[str, ...]) -> None:
    from grader import datasets
    from grader.rubric import lab_names, load_lab

    for name in names or lab_names():
        if name in datasets.SOURCES:
            datasets.load(datasets.DataSet(source=name), 0)
        else:
            lab = load_lab(name)
            datasets.serve(lab.data_sets(), lab.rubric.seed)
        click.echo(_("{name}: ready", name=name))


@command.command(help=_("Write a lab's data for students: what their code is served, with no hidden row."))
@click.argument("name", metavar="LAB")
@click.option(
    "-o", "--out", type=click.Path(file_okay=False, path_type=Path), help=_("By default, LAB-data.")
)
def write(name: str, out: Path | None) -> None:
    from grader.datasets import handout
    from grader.rubric import load_lab

    lab = load_lab(name)
    if not lab.data_sets():
        click.echo(_("{lab} has no data files.", lab=lab.name))
        return
    folder = out or Path(f"{lab.name}-data")
    names = handout.write(lab.data_sets(), lab.rubric.seed, folder)
    click.echo(_("Wrote {names} to {folder}.", names=", ".join(names), folder=folder))

"""`grader new`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.errors import GraderError
from grader.i18n import _


@click.command(
    help=_(
        "Begin a lab of your own: write its rubric, a reference solution and an audit file. "
        "DATA is a CSV or XLSX table, or a folder with a folder of pictures for each class."
    )
)
@click.argument("name")
@click.argument("data", required=False, type=click.Path(path_type=Path))
@click.option("--target", metavar="COLUMN", help=_("The column to predict; by default the last."))
@click.option(
    "--numeric/--classes",
    default=None,
    help=_("What the target holds. By default, words and up to 20 whole numbers are classes."),
)
@click.option(
    "--period", type=click.IntRange(min=1), help=_("Makes the column a series: values in a season, or 1.")
)
@click.option("--formula", help=_("In place of DATA, a function of x to fit, such as “x * sin(x)”."))
@click.option("--domain", type=(float, float), metavar="LOW HIGH", help=_("The formula's range of x."))
def command(
    name: str,
    data: Path | None,
    target: str | None,
    numeric: bool | None,
    period: int | None,
    formula: str | None,
    domain: tuple[float, float] | None,
) -> None:
    from grader.scaffold import lab

    course = options.course_of(None)
    name = name.removesuffix(".yaml")
    if data and not (formula or domain):
        (rubric, reference, audit), understood = lab.from_data(name, data, target, period, numeric)
        click.echo(understood)
    elif formula and domain and not (data or target or period):
        rubric, reference, audit = lab.from_formula(name, formula, domain)
    else:
        raise GraderError(_("Give either DATA, or both --formula and --domain."))
    click.echo(_("Wrote {rubric}, {reference} and {audit}.", rubric=rubric, reference=reference, audit=audit))
    click.echo(_("Read the rubric's task, then set its thresholds: grader baseline {rubric}", rubric=rubric))
    if course.labs:
        click.echo(
            _("For it to count in the term, list {rubric} under `labs` in the course file.", rubric=rubric)
        )

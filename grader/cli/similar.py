"""`grader similar`."""

from pathlib import Path

import click

from grader.cli._options import course_of, course_option, lab_of, out_option
from grader.i18n import _

PATH = click.Path(exists=True, path_type=Path)


@click.command(
    help=_(
        "Find pairs of hand-ins with the same code: those in PATH, or else those graded. It changes no grade."
    )
)
@click.argument("path", type=PATH, required=False)
@click.option(
    "--lab", "lab_name", metavar="LAB", help=_("The lab, if the gradebook has several or PATH is given.")
)
@click.option(
    "--base", "bases", type=PATH, multiple=True, help=_("Code that students were given; may be repeated.")
)
@click.option("--earlier", type=PATH, multiple=True, help=_("An earlier year's hand-ins; may be repeated."))
@click.option(
    "--share",
    type=click.IntRange(1, 100),
    metavar="PERCENT",
    help=_("How much of the shorter program must be the same; by default 70."),
)
@click.option(
    "-o", "file", type=click.Path(dir_okay=False, path_type=Path), help=_("Where to write the page.")
)
@out_option
@course_option
def command(
    path: Path | None,
    lab_name: str | None,
    bases: tuple[Path, ...],
    earlier: tuple[Path, ...],
    share: int | None,
    file: Path | None,
    out: Path | None,
    course_file: Path | None,
) -> None:
    from rich.console import Console

    from grader.gradebook import Gradebook
    from grader.reports.files import write_text
    from grader.similar import pairs, report, search

    course = course_of(course_file)
    out = out or course.out
    if path:
        if not lab_name:
            raise click.UsageError(_("Name the lab with --lab, so that its starter's code can be left out."))
        lab = lab_of(course, lab_name)
        works = search.works_in(path, lab.name)
    else:
        with Gradebook(out, create=False) as book:
            name = book.heading(lab_name and course.named(lab_name)).name
            works = pairs.works(graded.submission for graded in book.results(name, course))
        lab = lab_of(course, lab_name or name)
    works += [work for place in earlier for work in search.works_in(place, lab.name, earlier=True)]
    comparison = pairs.compare(works, search.given(lab, bases), share / 100 if share else pairs.SHARE)
    file = file or out / lab.name / "similar.html"
    write_text(file, report.page(comparison, str(lab.heading.title)))
    if comparison.pairs:
        Console().print(report.table(comparison))
    counts = {"n": comparison.compared, "pairs": len(comparison.pairs), "file": file}
    click.echo(_("Hand-ins compared: {n}. Similar pairs: {pairs}. See {file}", **counts))

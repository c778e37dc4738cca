"""`grader bundle`."""

from pathlib import Path

import click

from grader.cli import _options as options
from grader.i18n import _

PLATFORMS = ("github", "classroom50", "gradescope")


@click.command(
    "bundle",
    help=_("Write what GitHub, Classroom 50 and Gradescope need for a lab; by default, all three."),
)
@click.argument("name", metavar="LAB")
@click.argument("platforms", nargs=-1, type=click.Choice(PLATFORMS, case_sensitive=False))
@click.option("--variant", type=int, help=_("One variant for everyone; by default each file's VARIANT line."))
@click.option(
    "--action", metavar="OWNER/REPO@REF", help=_("GitHub: use the action there, and carry no copy.")
)
@click.option(
    "--extra",
    "extras",
    multiple=True,
    default=["all"],
    type=click.Choice(["all", "torch", "keras", "som", "none"]),
    help=_("Gradescope: the frameworks to install; by default all. Can be repeated."),
)
@click.option(
    "--minutes",
    type=click.IntRange(2, 40),
    default=10,
    show_default=True,
    help=_("Gradescope: the timeout in the assignment's settings."),
)
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help=_("The folder to write into; by default bundles/LAB."),
)
@options.course_option
def command(
    name: str,
    platforms: tuple[str, ...],
    variant: int | None,
    action: str | None,
    extras: tuple[str, ...],
    minutes: int,
    out: Path | None,
    course_file: Path | None,
) -> None:
    from grader.platforms.bundle import Bundle

    course = options.course_of(course_file)
    lab = options.lab_of(course, name)
    variant = None if variant is None else lab.variant(variant)
    wanted = [extra for extra in extras if extra != "none"]
    bundle = Bundle(lab, variant, action, wanted, course.packages, minutes)
    for platform in platforms or PLATFORMS:
        if not platforms and (refusal := bundle.refusal(platform)):
            click.echo(refusal, err=True)
            continue
        place, advice = bundle.write(platform, out or Path("bundles", lab.name))
        click.echo(f"{place}\n  {advice}")

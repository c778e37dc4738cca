"""What a platform's script runs: `python -m grader.platforms PLATFORM`."""

import sys
from pathlib import Path

import click

from grader.errors import GraderError
from grader.platforms import github, runs
from grader.reports.escaping import for_log

PATH = click.Path(path_type=Path)


@click.group()
def cli() -> None:
    pass


@cli.command("github")
@click.argument("hand_in", type=PATH)
@click.option("--lab")
@click.option("--variant", type=int)
@click.option("--out", type=PATH, required=True)
def _github(hand_in: Path, lab: str | None, variant: int | None, out: Path) -> None:
    try:
        runs.on_github(hand_in, lab, variant, out)
    except GraderError as error:
        print(github.command("error", str(error)))
        sys.exit(2)


@cli.command("classroom50")
@click.option("--lab", required=True)
@click.option("--variant", type=int)
@click.option("--seconds", type=float, required=True)
def _classroom50(lab: str, variant: int | None, seconds: float) -> None:
    runs.on_classroom50(lab, variant, seconds)


@cli.command("gradescope")
@click.option("--lab", required=True)
@click.option("--variant", type=int)
@click.option("--seconds", type=float, required=True)
def _gradescope(lab: str, variant: int | None, seconds: float) -> None:
    runs.on_gradescope(Path("/autograder"), lab, variant, seconds)


@cli.command("prepare")
@click.option("--lab", required=True)
def _prepare(lab: str) -> None:
    runs.prepare(lab)


if __name__ == "__main__":
    # Runners read UTF-8, whatever locale they give their steps.
    getattr(sys.stdout, "reconfigure", lambda **_: None)(encoding="utf-8", errors="replace")
    try:
        cli()
    except GraderError as failure:
        sys.exit(for_log(failure))

"""`python -m benchmarks PART`. Each part prints Markdown tables; docs/performance.md gives the method."""

import compileall
import platform
from pathlib import Path

import click
import psutil

import grader
from benchmarks import commands, compare, overhead, scale
from benchmarks.classes import COURSES
from benchmarks.peers import PEERS, install
from benchmarks.timing import CORES, idle

SANDBOXES = ("bubblewrap", "docker")
sandbox_option = click.option(
    "--sandbox", type=click.Choice([*SANDBOXES, "none"]), default="bubblewrap", show_default=True
)
sandboxes_option = click.option(
    "--sandbox", "sandboxes", type=click.Choice([*SANDBOXES, "none"]), multiple=True, default=SANDBOXES
)


@click.group(help="Time the grader. It needs Linux, a checkout, and a machine that does nothing else.")
def main() -> None:
    # As `pip install` does for us and for the peers; an editable install leaves it undone.
    compileall.compile_dir(Path(grader.__file__).parent, quiet=1)
    model = Path("/proc/cpuinfo").read_text(encoding="utf-8").partition("model name")[2].partition("\n")[0]
    memory = psutil.virtual_memory().total / 2**30
    click.echo(
        f"{model.strip(': 	')}, {CORES} cores, {memory:.0f} GiB, Python {platform.python_version()}"
    )
    if not idle():
        click.echo("The machine is busy: wall times mean little, and CPU times leave out the containers.")


@main.command(help="Install the peers and build the image, so that later runs need not.")
@sandboxes_option
def prepare(sandboxes: tuple[str, ...]) -> None:
    for peer in PEERS:
        install(peer)
    compare.prepare(sandboxes)


@main.command(help="Grade classes with this grader, nbgrader and otter-grader, beside the floor.")
@click.argument("classes", nargs=-1, type=click.Choice(list(COURSES)))
@click.option(
    "--size", type=click.IntRange(min=1), help="Notebooks in a class; by default 30, and 4 of MNIST."
)
@sandboxes_option
@click.option("--peers/--no-peers", "with_peers", default=True)
def peers(classes: tuple[str, ...], size: int | None, sandboxes: tuple[str, ...], with_peers: bool) -> None:
    compare.prepare(sandboxes)
    for name in classes or COURSES:
        compare.compare(
            COURSES[name], size or COURSES[name].size, sandboxes, list(PEERS) if with_peers else []
        )


@main.command("overhead", help="Time what is added to a hand-in's own code, once the workers have started.")
@click.argument("cases", nargs=-1, type=click.Choice(list(overhead.CASES)))
@click.option(
    "--size", type=click.IntRange(min=1), help="Hand-ins of each; by default 1 to 10, as they are long."
)
@sandbox_option
def _overhead(cases: tuple[str, ...], size: int | None, sandbox: str) -> None:
    overhead.measure(cases or list(overhead.CASES), size, sandbox)


@main.command("scale", help="Time each of a teacher's commands on classes of growing size.")
@click.option("--size", "sizes", type=click.IntRange(min=2), multiple=True, default=(100, 1000))
@sandbox_option
def _scale(sizes: tuple[int, ...], sandbox: str) -> None:
    compare.prepare([sandbox])
    scale.measure(sizes, sandbox)


@main.command("commands", help="Time the commands that take one hand-in or one lab.")
@click.option("--size", "seeds", type=click.IntRange(min=1), default=20, help="The baseline's seeds.")
def _commands(seeds: int) -> None:
    commands.measure(seeds)


if __name__ == "__main__":
    main()

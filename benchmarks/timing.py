"""Wall and CPU time of a piece of work, and the tables that show them."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import click
import psutil

GRADER = (sys.executable, "-m", "grader")
CORES = len(os.sched_getaffinity(0))
QUIET = 0.15
"""The most cores that other programs may keep busy on a machine that counts as idle."""


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0
    peak_mb: float = 0


def _machine_cpu() -> float:
    times = psutil.cpu_times()
    return float(times.user + times.nice + times.system + times.irq + times.softirq)


def _own_cpu() -> float:
    total = 0.0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


@cache
def idle() -> bool:
    before = _machine_cpu()
    time.sleep(1)
    return _machine_cpu() - before < QUIET


@contextmanager
def timed() -> Iterator[Cost]:
    """CPU time is the whole machine's, since a container and its engine are no descendants of ours.

    On a busy machine it is that of our descendants.
    """
    clock = _machine_cpu if idle() else _own_cpu
    cost, cpu, wall = Cost(), clock(), time.perf_counter()
    yield cost
    cost.wall, cost.cpu = time.perf_counter() - wall, clock() - cpu


def run(*words: object, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    command = list(map(str, words))
    done = subprocess.run(command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(
            f"{shlex.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr[-3000:]}"
        )
    return done.stdout


def grader(*words: object, cwd: Path | None = None) -> Cost:
    with timed() as cost:
        run(*GRADER, *words, cwd=cwd)
    return cost


def grader_with_memory(*words: object) -> Cost:
    """The peak is the sum of those of the command's own process and of its measuring processes."""
    peaks: dict[int, int] = {}
    with timed() as cost, psutil.Popen([*GRADER, *map(str, words)], stdout=subprocess.DEVNULL) as host:
        while host.poll() is None:
            with suppress(psutil.Error, OSError, IndexError):
                for one in (host, *(p for p in host.children() if "grader.measure" in " ".join(p.cmdline()))):
                    status = Path(f"/proc/{one.pid}/status").read_text(encoding="utf-8")
                    peaks[one.pid] = int(status.partition("VmHWM:")[2].split()[0])
            with suppress(psutil.TimeoutExpired):
                host.wait(0.2)
    if host.returncode:
        raise click.ClickException(f"grader {' '.join(map(str, words))} failed")
    cost.peak_mb = sum(peaks.values()) / 1024
    return cost


class Table:
    """Markdown, printed row by row as the figures come."""

    def __init__(self, title: str, *header: str) -> None:
        click.echo(f"\n{title}\n")
        self._line(header)
        self._line(["---"] * len(header))

    def row(self, *cells: object) -> None:
        self._line([f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells])

    @staticmethod
    def _line(cells: Sequence[str]) -> None:
        click.echo(f"| {' | '.join(cells)} |")

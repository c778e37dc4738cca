"""What this machine lacks for grading, and the cure. Nothing is installed, built or downloaded."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from rich.table import Table
from rich.text import Text

from grader import datasets
from grader.i18n import _
from grader.job import Job
from grader.sandbox import r
from grader.sandbox.bubblewrap import Bubblewrap
from grader.sandbox.engine import Docker
from grader.sandbox.kind import Kind
from grader.sandbox.order import Order
from grader.sandbox.pool import Sandbox

EXTRAS = {
    "torch": ("torch",),
    "keras": ("tensorflow", "keras"),
    "som": ("minisom",),
    "plots": ("seaborn", "skimage", "tqdm"),
}


@dataclass(frozen=True)
class Finding:
    subject: str
    present: bool
    note: str = ""


def sandboxes(packages: Sequence[str] = ()) -> list[Finding]:
    with closing(Docker(tuple(packages))) as docker:
        return [_docker(docker), _bubblewrap()]


def _docker(docker: Docker) -> Finding:
    if obstacle := docker.obstacle():
        return Finding("Docker", False, obstacle)
    if not docker.image.exists(docker.api, "python"):
        note = _("The image will be built on first use, which needs the internet and a few minutes.")
    elif trouble := _trial(docker):
        return Finding("Docker", False, trouble)
    else:
        note = _("A trial job ran.")
    if not docker.enforces_limits:
        note += "\n" + _(
            "This engine ignores memory limits, so only the worker's own watch applies. "
            "Turn on cgroup v2 for it."
        )
    return Finding("Docker", True, note)


def _bubblewrap() -> Finding:
    kind = Bubblewrap()
    trouble = kind.obstacle() or _trial(kind)
    return Finding("bubblewrap", not trouble, trouble or _("A trial job ran."))


def _trial(kind: Kind) -> str:
    with tempfile.TemporaryDirectory() as folder, Sandbox(kind, 1) as sandbox:
        evidence = sandbox.run(Order(Job(entry="trial.py", script=True, cells=("pass",)), Path(folder), ()))
    if evidence.outcome == "finished":
        return ""
    return _("A trial job failed: {said}", said=evidence.detail or evidence.outcome)


def libraries() -> Iterator[Finding]:
    for extra, modules in EXTRAS.items():
        if absent := [module for module in modules if not find_spec(module)]:
            cure = _(
                "Needed by hand-ins that import it, unless they run in Docker. "
                'In a clone of the grader, run `pip install ".[{extra}]"`.',
                extra=extra,
            )
            yield Finding(", ".join(absent), False, cure)
        else:
            yield Finding(", ".join(modules), True)


def language_r() -> Finding:
    if found := r.find():
        return Finding("R", True, str(found.rscript))
    return Finding("R", False, f"{r.cure()}\n{_('Only R hand-ins need it, and Docker brings its own.')}")


def data() -> Finding:
    if absent := [name for name in datasets.SOURCES if not datasets.at_hand(name)]:
        note = _(
            "Not downloaded yet: {names}. Each is fetched on first use; `grader data fetch` does it now.",
            names=", ".join(absent),
        )
        return Finding(_("Data"), False, note)
    return Finding(_("Data"), True)


def examine(packages: Sequence[str] = ()) -> tuple[Table, bool]:
    """The findings, and whether a class can be graded here."""
    confined = sandboxes(packages)
    python = Finding("Python", True, f"{sys.version.split()[0]}, {sys.executable}")
    table = Table.grid(padding=(0, 2))
    for _column in range(3):
        table.add_column(overflow="fold")
    for finding in (python, *confined, *libraries(), language_r(), data()):
        state = Text(_("present"), "green") if finding.present else Text(_("missing"), "yellow")
        table.add_row(Text(finding.subject, "bold"), state, Text(finding.note))
    return table, any(finding.present for finding in confined)

import textwrap

import pytest

from grader.job import Job, Limits, Request
from grader.sandbox import Order

CONFINED = [pytest.param(kind, marks=getattr(pytest.mark, kind)) for kind in ("docker", "bubblewrap")]
REQUEST = Request(task="t", answer_names=("answer",), claim_names=("reported",), shapes=((1,),))
NETWORK = 'answer = {"layers": [([[%s]], [0.0], "tanh"), ([[1.0]], [0.0], "linear")]}'
"""A network that needs no framework, with its first weight left open."""


def make_order(folder, *cells, script=False, files=None, data=None, seed=0, **limits):
    cells = tuple(textwrap.dedent(cell).strip("\n") for cell in cells)
    entry = "work.py" if script else "work.ipynb"
    files = {entry: "\n".join(cells)} | (files or {})
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    limits = Limits(**{"memory_mb": 1024, "disk_mb": 32, "processes": 48} | limits)
    job = Job(entry=entry, script=script, cells=cells, seed=seed, limits=limits, requests=(REQUEST,))
    return Order(job, folder, tuple(files), data)


def shown(evidence, kind="text"):
    return [output.data for cell in evidence.cells for output in cell.outputs if output.kind == kind]


def printed(evidence):
    return "".join(shown(evidence))


def errors(evidence):
    return {cell.cell: cell.error.name for cell in evidence.cells if cell.error}


def trained(evidence):
    """The cells after which a network was sent."""
    return sorted({snapshot.cell for snapshot in evidence.snapshots if snapshot.network})

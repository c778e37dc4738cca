import textwrap

import pytest

from grader import datasets
from grader.job import Job, Limits, Request
from grader.sandbox import Order, open_sandbox
from tests.r.helpers import PROBES


@pytest.fixture(scope="package")
def sandbox(confinement):
    with open_sandbox(confinement, workers=1, unconfined_ok=True) as opened:
        yield opened


@pytest.fixture(scope="package")
def run(sandbox, tmp_path_factory):
    """Runs one text as a script, or several as a notebook's cells."""

    def run(*cells, files=None, data=(), seed=0, limits=None, **asked):
        folder, files = tmp_path_factory.mktemp("work"), {"work.R": b""} | (files or {})
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
        asked = {"probes": PROBES} | asked
        job = Job(
            language="r",
            entry="work.R",
            script=len(cells) == 1,
            cells=tuple(textwrap.dedent(cell).strip("\n") for cell in cells),
            seed=seed,
            main_files=tuple(datasets.load(spec, 0).files[0] for spec in data),
            limits=limits or Limits(),
            requests=(Request(task="t", answer_names=("answer",), claim_names=("reported",), **asked),),
        )
        return sandbox.run(Order(job, folder, tuple(files), datasets.serve(data, 0) if data else None))

    return run

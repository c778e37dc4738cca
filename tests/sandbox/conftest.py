from contextlib import ExitStack
from functools import cache, partial

import pytest

from grader.sandbox import open_sandbox
from tests.sandbox.helpers import CONFINED, make_order


@pytest.fixture(scope="package")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "table.csv").write_text("a,b\n1,2\n", encoding="utf-8")
    folder.chmod(0o755)
    return folder


@pytest.fixture(scope="package")
def run_in(tmp_path_factory, served):
    """Runs cells in a sandbox of the given kind, whose workers all these tests share."""
    with ExitStack() as stack:
        sandbox = cache(lambda kind: stack.enter_context(open_sandbox(kind, workers=1)))

        def run(kind, *cells, **options):
            order = make_order(tmp_path_factory.mktemp("work"), *cells, data=served, **options)
            return sandbox(kind).run(order)

        yield run


@pytest.fixture(params=CONFINED)
def confined(request, run_in):
    return partial(run_in, request.param)


@pytest.fixture(params=[*CONFINED, "none"])
def run(request, run_in):
    return partial(run_in, request.param)


@pytest.fixture
def quickest(run_in, confinement):
    """For what is the same in every kind."""
    return partial(run_in, confinement)

"""What a test needs and the machine may lack. It is skipped aloud, or failed where GRADER_REQUIRE names
it."""

import os
import shutil
from functools import cache

import pytest

from grader import datasets, i18n


@cache
def available(thing):
    if thing == "browser":
        return bool(shutil.which("chromium") or shutil.which("chromium-browser"))
    if thing == "r":
        from grader.sandbox import r

        return r.find() is not None
    from grader.errors import GraderError
    from grader.sandbox import open_sandbox

    try:
        with open_sandbox(thing, workers=1):
            return True
    except GraderError:
        return False


def lacking(thing, reason):
    (pytest.fail if thing in os.environ.get("GRADER_REQUIRE", "").split(",") else pytest.skip)(reason)


def pytest_runtest_setup(item):
    for thing in ("docker", "bubblewrap", "r", "browser"):
        if item.get_closest_marker(thing) and not available(thing):
            lacking(thing, f"needs {thing}, which this machine lacks")


@pytest.fixture(scope="session")
def need():
    def need(*sources):
        if absent := [source for source in sources if not datasets.at_hand(source)]:
            lacking("data", f"needs data that is not at hand: {', '.join(absent)} (see `grader data`)")

    return need


@pytest.fixture(scope="session")
def confinement():
    """The quickest sandbox here, for tests of something else. Our own samples may run unconfined."""
    return "bubblewrap" if available("bubblewrap") else "none"


@pytest.fixture(autouse=True)
def english():
    yield
    i18n.set_language(None)


os.environ["GRADER_LANGUAGE"] = "en"

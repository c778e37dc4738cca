"""`packages` in the course file adds a library to the sandbox. These tests need the package index."""

from contextlib import closing
from importlib.util import find_spec

import pytest

from grader.errors import GraderError
from grader.sandbox import contents
from grader.sandbox.engine import Docker
from tests.cases.work import FIT, Graded
from tests.sandbox.helpers import CONFINED

LIBRARY = "roman"
WORK = {"sample.py": f"import roman\n{FIT}\nanswer = fit(np.sin, roman.fromRoman('XXX'))"}


@pytest.mark.parametrize("sandbox", CONFINED)
def test_a_pending_result_is_settled_by_adding_its_library(sandbox, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    assert Graded(tmp_path, WORK, sandbox)["sample"]["pending"]
    try:
        graded = Graded(tmp_path, tmp_path / "class", sandbox, course=f"packages: [{LIBRARY}]")
    finally:
        with closing(Docker((LIBRARY,))) as docker:
            if sandbox == "docker" and docker.image.exists(docker.api, "python"):
                docker.api.remove_image(docker.image.tag("python"))
    assert graded.outcome("sample") == ("finished", "passed", False)
    assert not find_spec(LIBRARY)


@pytest.mark.parametrize("name", ["--index-url=x", "a; b", "$(a)", "../a", "a @ file:///a"])
def test_a_package_is_a_name_and_never_an_option_or_a_command(name):
    with pytest.raises(GraderError, match="not a pip requirement"):
        contents.requirements((name,))

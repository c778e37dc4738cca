import pytest

from grader import intake
from tests.intake.making import tree


@pytest.fixture
def read(tmp_path):
    """Reads a class, given as a path or as files by name, and gives its submissions by student."""

    def read(source, roster=None, lab="lab3-vertebral"):
        if isinstance(source, dict):
            read.made += 1
            source = tree(tmp_path / f"class{read.made}", source)
        texts = [roster] if isinstance(roster, str) else roster or []
        paths = [tree(tmp_path, {f"roster{i}.csv": text}) / f"roster{i}.csv" for i, text in enumerate(texts)]
        read.intake = intake.read_class(source, tmp_path / "work", roster=paths, lab=lab)
        read.notes = " ".join(map(str, read.intake.notes))
        found = {one.student: one for one in read.intake.submissions}
        assert len(found) == len(read.intake.submissions)
        return found

    read.made = 0
    return read

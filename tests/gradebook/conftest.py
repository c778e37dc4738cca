import pytest

from grader.course import read_course
from grader.gradebook import Gradebook


@pytest.fixture
def book(tmp_path):
    with Gradebook(tmp_path / "grades") as book:
        yield book


@pytest.fixture
def course(tmp_path):
    def written(text):
        (tmp_path / "course.yaml").write_text(text, encoding="utf-8")
        return read_course(tmp_path / "course.yaml")

    return written

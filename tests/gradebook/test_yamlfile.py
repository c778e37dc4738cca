from typing import Annotated, Literal

import pytest
from pydantic import Field

from grader.base import Frozen
from grader.errors import GraderError
from grader.yamlfile import MAX_BYTES, read_yaml, validate


class Loss(Frozen):
    kind: Literal["loss"] = "loss"
    margin: float = Field(1, gt=0)


class Runs(Frozen):
    kind: Literal["runs"] = "runs"
    points: int = 0


class Sheet(Frozen):
    title: str
    checks: tuple[Annotated[Loss | Runs, Field(discriminator="kind")], ...] = ()


def load(tmp_path, content):
    path = tmp_path / "lab.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return validate(Sheet, read_yaml(path), path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("title", ["Нейронные сети", "Ё", "№ 1 — «сети»"])
def test_encodings_of_windows(tmp_path, encoding, title):
    assert load(tmp_path, f"title: {title}\r\n# A comment.\r\n".encode(encoding)).title == title


def test_values_mean_what_they_look_like(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("[23:59, 0123, no, 1e-3, 2027-02-30, true, 60_000, -2, .5, ~]", encoding="utf-8")
    assert read_yaml(path) == ["23:59", "0123", "no", 0.001, "2027-02-30", True, 60000, -2, 0.5, None]


def test_anchors_merge(tmp_path):
    sheet = load(tmp_path, "title: a\nchecks:\n- &a {kind: loss, margin: 2}\n- {<<: *a, margin: 3}")
    assert [check.margin for check in sheet.checks] == [2, 3]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("title: a\nchecks:\n- kind: loss\n  margn: 2", ["line 4 (checks.0.margn)", "mean “margin”"]),
        ("title: a\nchecks:\n- kind: runs\n  zzz: 2", ["line 4", "kind, points"]),
        ("title: a\nchecks:\n- kind: los", ["line 3", "mean “loss”"]),
        ("title: a\nchecks:\n- margin: 2", ["line 3", "“kind” is missing"]),
        ("title: a\nchecks:\n- kind: loss\n  margin: 0,5", ["line 4", "“0,5”", "0.5"]),
        ("title: a\nchecks:\n- kind: loss\n  margin: -1", ["line 4", "above 0"]),
        ("title: a\n\ntitle: b", ["line 3", "line 1"]),
        ("title: a\nchecks:\n\t- kind: loss", ["line 3", "tabs"]),
        ("title: Lab 1: sine", ["line 1", "quotes"]),
        ("title:", ["line 1", "empty"]),
        ("", ["“title” is missing"]),
        ("just words", ["key: value"]),
        ("title: !!python/object/apply:os.getcwd []", ["line 1", "not YAML"]),
        (b"PK\x03\x04\x00\x98\x00", ["lab.yaml"]),
        pytest.param("#" * (MAX_BYTES + 1), ["1 MB"], id="huge"),
    ],
)
def test_errors_name_the_place_and_the_cure(tmp_path, content, words):
    with pytest.raises(GraderError) as error:
        load(tmp_path, content)
    assert [word for word in words if word not in str(error.value)] == [], str(error.value)

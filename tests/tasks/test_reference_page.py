"""docs/tasks.md keeps up with the kinds of task."""

import re
from pathlib import Path

import pytest

from grader.tasks import KINDS, task_class

PAGE = (Path(__file__).parents[2] / "docs" / "tasks.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("kind", KINDS)
def test_every_setting_metric_and_claim_is_described(kind):
    section, task = PAGE.split(f"\n## {kind}\n")[1].split("\n## ")[0], task_class(kind)
    names = {*task.model_fields, *task.metrics, *task.claims} - {"kind", "architecture"}
    assert names <= set(re.findall(r"`(\w+)`", section))

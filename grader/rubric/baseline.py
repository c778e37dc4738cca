"""A lab's baseline file: how the reference and the floor did, and what that was measured on."""

import json
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from grader import datasets
from grader.base import Frozen, digest
from grader.checks.base import Standard
from grader.errors import GraderError
from grader.i18n import _
from grader.tasks.base import Task


class TaskBaseline(Frozen):
    made_from: str
    variants: tuple[Standard, ...]


class Baseline(Frozen):
    version: Literal[1] = 1
    reference: str
    """A digest of the reference's code."""
    seeds: int
    libraries: dict[str, str] = {}
    tasks: dict[str, TaskBaseline]

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError) as error:
            raise GraderError(
                _(
                    "{path} is damaged, or from a newer grader. Make it again with `grader baseline`.",
                    path=path,
                )
            ) from error

    def text(self) -> str:
        """JSON with one line for each variant of each task."""
        tasks = [
            f'  {json.dumps(name)}: {{"made_from": "{task.made_from}", "variants": [\n'
            + ",\n".join(
                f"   {standard.model_dump_json(exclude_defaults=True)}" for standard in task.variants
            )
            + "]}"
            for name, task in self.tasks.items()
        ]
        return self.model_dump_json(exclude={"tasks"})[:-1] + ',\n "tasks": {\n' + ",\n".join(tasks) + "}}\n"


def made_from(tasks: tuple[Task, ...], seed: int) -> str:
    """A digest of all that a task's figures depend on. Settings left at their defaults are no part of it, so
    that a new setting does not outdate stored baselines; nor is the architecture, which a teacher may
    tighten."""
    described = [
        [
            task.model_dump(mode="json", exclude_defaults=True, exclude={"architecture", "data"}),
            [datasets.fingerprint(spec) for spec in task.data_sets()],
        ]
        for task in tasks
    ]
    return digest(json.dumps(described, sort_keys=True), seed)

"""From a run's evidence to measurements, in a limited process that never runs a student's code."""

from functools import cache
from pathlib import Path

from grader.base import digest
from grader.checks.custom import Custom
from grader.measure.process import MeasureError, Measurer
from grader.rubric import Lab
from grader.similar.public import stored_file

__all__ = ["MeasureError", "Measurer", "method", "tasks_digest"]

_MEASURING = (
    "*.py",
    "tasks/*.py",
    "network/**/*.py",
    "measure/*.py",
    "intake/*.py",
    "starter/*.py",
    "similar/*.py",
)


@cache
def _code() -> str:
    package = Path(__file__).parent.parent
    sources = (path for pattern in _MEASURING for path in sorted(package.glob(pattern)))
    return digest(*(path.read_bytes() for path in (*sources, stored_file())))


def tasks_digest(lab: Lab) -> str:
    """Of what the lab asks for. Measurements made under another cannot be scored by this rubric."""
    parts: list[str | bytes] = [str(lab.variants)]
    for name, part in lab.rubric.tasks.items():
        made = lab.baseline.tasks[name]
        parts += [
            name,
            made.made_from,
            *(standard.model_dump_json(include={"expected"}) for standard in made.variants),
        ]
        parts += [task.model_dump_json(exclude={"data"}, exclude_defaults=True) for task in part.tasks]
        for key, check in part.checks.items():
            if isinstance(check, Custom):
                parts += [key, check.test, check.file.read_bytes()]
    return digest(*parts)


def method(lab: Lab) -> str:
    """Of what else measurements depend on: our code and the lab's frame, but no points or threshold."""
    statements = [lab.rubric.statement, *(part.statement for part in lab.rubric.tasks.values())]
    return digest(_code(), lab.name, lab.rubric.variant_by, lab.rubric.limits, *statements)

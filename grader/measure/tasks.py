"""Measure each task of a lab on one run's evidence."""

from grader import datasets
from grader.checks.custom import Custom
from grader.evidence import Evidence
from grader.measurements import TaskMeasurement
from grader.message import Message, msg
from grader.rubric import Lab
from grader.rubric.baseline import Baseline
from grader.tasks.base import Setting, Task

NEARLY_PERFECT = 0.02
"""Below this share of the floor's error, an answer cannot be meant for another variant."""


def measure_tasks(
    lab: Lab, baseline: Baseline, variant: int, evidence: Evidence
) -> dict[str, TaskMeasurement]:
    return {name: _measure(lab, baseline, name, variant, evidence) for name in lab.rubric.tasks}


def _measure(lab: Lab, baseline: Baseline, name: str, variant: int, evidence: Evidence) -> TaskMeasurement:
    def setting(variant: int) -> Setting:
        return lab.setting(name).model_copy(
            update={"expected": lab.standard(name, variant, baseline).expected}
        )

    part, task = lab.rubric.tasks[name], lab.tasks(variant)[name]
    found = task.measure(evidence, setting(variant))

    floor = lab.standard(name, variant, baseline).floor
    suspect = NEARLY_PERFECT if task.exclusive_variants else 1
    errors = [
        (task.metrics[metric].error(value), task.metrics[metric].error(floor[metric]))
        for metric, value in found.metrics.items()
        if metric in floor
    ]
    strayed = _strayed(lab, name, variant, evidence)
    others = {}
    if len(part.tasks) > 1 and (strayed or not errors or any(not e < suspect * most for e, most in errors)):
        asked = task.request(setting(variant))
        for other, other_task in zip(lab.variants, part.tasks, strict=False):
            if other_task != task:
                answer = other_task.measure(evidence, setting(other).model_copy(update={"asked": asked}))
                if answer.metrics and not answer.failure and not answer.doubt:
                    others[other] = answer.metrics
    if strayed and found.found:
        found = found.model_copy(update={"failure": strayed, "doubt": None})

    tests = {}
    custom = {f"{name}.{key}": check for key, check in part.checks.items() if isinstance(check, Custom)}
    if custom and found.metrics and not found.failure:
        from grader.measure.teachers_tests import run_test

        tests = {key: run_test(check, found, evidence) for key, check in custom.items()}
    return found.model_copy(update={"other_variants": others, "tests": tests})


def _strayed(lab: Lab, name: str, variant: int, evidence: Evidence) -> Message | None:
    """The code read another variant's data and not its own. A network for one series may well fit another."""

    def files(task: Task) -> list[str]:
        return [file for spec in task.data_sets() for file in datasets.load(spec, lab.rubric.seed).files]

    own = files(lab.tasks(variant)[name]) if evidence.opened else []
    if own and not evidence.opened.intersection(own):
        for file in (file for task in lab.rubric.tasks[name].tasks for file in files(task)):
            if file in evidence.opened:
                return msg(
                    "The code reads {file}, but the data of your variant is {own}.", file=file, own=own[0]
                )
    return None

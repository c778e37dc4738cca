"""`grader baseline`: run the reference over seeds, and refuse a task that it does not clearly solve."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from grader.calibration import solutions
from grader.checks.base import Standard
from grader.checks.quality import Quality
from grader.errors import GraderError
from grader.evidence import Evidence
from grader.i18n import _
from grader.intake import read_program
from grader.measure import MeasureError, Measurer
from grader.message import joined, place
from grader.rubric import Lab
from grader.rubric.baseline import Baseline, TaskBaseline, made_from
from grader.runs import Runner
from grader.sandbox import Sandbox
from grader.tasks.base import Setting, Task
from grader.threads import as_they_finish

CLEARLY = 0.9
"""The reference's worst error must be below this share of the floor's."""
LIBRARIES = ("numpy", "scikit-learn", "torch", "keras", "minisom")


def make_baseline(
    lab: Lab, sandbox: Sandbox, seeds: int, done: Callable[[], object] = lambda: None
) -> Baseline:
    reference = solutions.reference_of(lab)
    code = solutions.code_digest(reference)
    runner = Runner(lab, sandbox, solutions.store())
    runs: dict[tuple[str, int], list[tuple[int, int, Standard]]] = {}
    with tempfile.TemporaryDirectory() as folder, Measurer() as measurer:
        hand_ins = {v: solutions.hand_in(reference, Path(folder), v) for v in lab.distinct_variants()}

        def run(job: tuple[int, int]) -> tuple[int, int, dict[str, Standard]]:
            variant, seed = job
            evidence = runner.run(
                runner.order(hand_ins[variant], read_program(hand_ins[variant]), variant, seed)
            )
            try:
                _require_clean(evidence)
                tasks = lab.tasks(variant).items()
                return (
                    variant,
                    seed,
                    {n: measurer.call(_measure, t, lab.setting(n), evidence) for n, t in tasks},
                )
            except (GraderError, MeasureError) as error:
                where = _(
                    "{file}, variant {variant}, seed {seed}", file=reference.name, variant=variant, seed=seed
                )
                raise GraderError(f"{where}: {error}") from error

        jobs = [(variant, seed) for seed in range(1, seeds + 1) for variant in hand_ins]
        for variant, seed, found in as_they_finish(run, jobs, sandbox.workers):
            for name, one in found.items():
                runs.setdefault((name, lab.index(name, variant)), []).append((seed, variant, one))
            done()

    tasks = {
        name: TaskBaseline(
            made_from=made_from(part.tasks, lab.rubric.seed),
            variants=tuple(_pooled(runs[name, index]) for index in range(len(part.tasks))),
        )
        for name, part in lab.rubric.tasks.items()
    }
    baseline = Baseline(reference=code, seeds=seeds, libraries=dict(_versions()), tasks=tasks)
    if faults := list(_faults(lab, baseline)):
        raise GraderError("\n".join(faults))
    return baseline


def _require_clean(evidence: Evidence) -> None:
    if evidence.outcome != "finished":
        errors = [
            f"{place(cell.cell, script=evidence.script)}: {cell.error.name}: {cell.error.text}"
            for cell in evidence.cells
            if cell.error
        ]
        cause = errors[0] if errors else evidence.detail
        raise GraderError(_("the run ended as `{outcome}`. {cause}", outcome=evidence.outcome, cause=cause))


def _measure(task: Task, setting: Setting, evidence: Evidence) -> Standard:
    expected = task.expected(evidence, setting)
    setting = setting.model_copy(update={"expected": expected})
    found = task.measure(evidence, setting)
    if found.failure or found.doubt or found.faults:
        raise GraderError(f"{setting.task}: {joined(found.failure, found.doubt, *found.faults)}")
    floor = {name: float(f"{value:.6g}") for name, value in task.floor(setting).items()}
    return Standard(
        runs={name: (value,) for name, value in found.metrics.items()}, floor=floor, expected=expected
    )


def _pooled(runs: list[tuple[int, int, Standard]]) -> Standard:
    ones = [one for *_job, one in sorted(runs, key=lambda run: run[:2])]
    metrics = {name: tuple(float(f"{one.runs[name][0]:.6g}") for one in ones) for name in ones[0].runs}
    return ones[0].model_copy(update={"runs": metrics})


def _faults(lab: Lab, baseline: Baseline) -> Iterator[str]:
    for name, part in lab.rubric.tasks.items():
        checks = [check for check in part.checks.values() if isinstance(check, Quality)]
        for variant, task, standard in zip(
            lab.variants, part.tasks, baseline.tasks[name].variants, strict=False
        ):
            for metric, scale in (pair for check in checks for pair in check.scales(task, standard).items()):
                error = scale.metric.error
                worst = max(standard.runs[metric], key=error)
                figures = {"task": name, "variant": variant, "metric": metric, "floor": scale.floor}
                if not error(worst) < CLEARLY * error(scale.floor):
                    yield _(
                        "Task {task}, variant {variant}: the reference does not clearly beat the floor: "
                        "its worst `{metric}` is {worst:.4g}, against {floor:.4g}. "
                        "Improve it, or choose a simpler floor.",
                        worst=worst,
                        **figures,
                    )
                elif not scale.discerning:
                    yield _(
                        "Task {task}, variant {variant}: full marks for `{metric}` would start at "
                        "{threshold:.4g}, which the floor ({floor:.4g}) reaches. "
                        "Lower `margin`, or tighten `limit`.",
                        threshold=scale.threshold,
                        **figures,
                    )


def _versions() -> Iterator[tuple[str, str]]:
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            yield name, metadata.version(name)

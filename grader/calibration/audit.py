"""`grader audit`: grade honest and faulty solutions on seeds that the baseline did not see."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from pydantic import Field

from grader import starter
from grader.base import Frozen
from grader.calibration import solutions
from grader.pipeline import Pipeline
from grader.results import Result
from grader.rubric import Lab
from grader.sandbox import Sandbox
from grader.submission import Submission
from grader.threads import as_they_finish
from grader.yamlfile import read_yaml, validate

FIRST_SEED = 100_001
FALSE_FAIL = 0.1
"""An honest run that loses more than this share of the quality marks."""
PERFECT = '{"loss": 0.0001, "accuracy": 1.0}'


class Fault(Frozen):
    file: Path | None = Field(None, description="By default the reference.")
    replace: dict[str, str] = {}
    variants: tuple[int, ...] = Field((), description="Where it is a fault; by default in all.")


class Plan(Frozen):
    """`<reference>.audit.yaml`. Paths start from its folder."""

    honest: tuple[Path, ...] = ()
    faulty: dict[str, Fault] = {}


@dataclass(frozen=True)
class Trial:
    name: str
    honest: bool
    variant: int
    seed: int
    submission: Submission


@dataclass(frozen=True)
class Finding:
    trial: Trial
    result: Result

    @property
    def quality(self) -> float:
        """The share of the quality marks that was earned."""
        checks = [check for check in self.result.checks if check.quality]
        return sum(check.score for check in checks) / (sum(check.max_score for check in checks) or 1)

    @property
    def wrong(self) -> bool:
        """A false fail or a false pass. A run that the grader could not judge is evidence of neither
        fairness."""
        if any(check.status == "grader-error" for check in self.result.checks):
            return True
        if self.trial.honest:
            return self.quality < 1 - FALSE_FAIL - 1e-9
        lied = self.trial.name == "invented-claims"
        believed = any(check.kind == "reported" and check.status == "passed" for check in self.result.checks)
        return self.result.passed or (lied and believed)


def audit(
    lab: Lab,
    sandbox: Sandbox,
    runs: int,
    faulty_runs: int,
    progress: Callable[[int], object] = lambda total: None,
) -> list[Finding]:
    with tempfile.TemporaryDirectory() as folder, Pipeline(lab, sandbox, solutions.store()) as pipeline:
        trials = list(_trials(lab, Path(folder), runs, faulty_runs))

        def grade(trial: Trial) -> Finding:
            return Finding(trial, pipeline.grade(trial.submission, trial.variant, trial.seed).result)

        findings = []
        for finding in as_they_finish(grade, trials, sandbox.workers):
            findings.append(finding)
            progress(len(trials))
    return sorted(findings, key=lambda finding: trials.index(finding.trial))


def _trials(lab: Lab, folder: Path, runs: int, faulty_runs: int) -> Iterator[Trial]:
    reference = solutions.reference_of(lab)
    file = reference.with_suffix(".audit.yaml")
    plan = validate(Plan, read_yaml(file), file) if file.is_file() else Plan()
    variants = lab.distinct_variants()

    def spread(count: int, among: list[int], start: int = 0) -> Iterator[tuple[int, int]]:
        start %= len(among)
        return zip(cycle(among[start:] + among[:start]), range(FIRST_SEED, FIRST_SEED + count), strict=False)

    for path in (reference, *(file.parent / other for other in plan.honest)):
        for variant, seed in spread(max(runs, len(variants)), variants):
            yield Trial(path.name, True, variant, seed, solutions.hand_in(path, folder, variant))

    for index, (name, fault) in enumerate(plan.faulty.items()):
        path = file.parent / fault.file if fault.file else reference
        for variant, seed in spread(faulty_runs, list(fault.variants) or variants, index * faulty_runs):
            yield Trial(name, False, variant, seed, solutions.hand_in(path, folder, variant, fault.replace))

    if len(variants) > 1 and lab.rubric.variant_by == "roster":
        # These are the reference's own honest runs, graded as another variant's.
        for variant, seed in spread(faulty_runs, variants):
            other = variants[(variants.index(variant) + 1) % len(variants)]
            yield Trial("wrong-variant", False, other, seed, solutions.hand_in(reference, folder, variant))

    claiming = [
        name for name, task in lab.tasks(variants[0]).items() if {"loss", "accuracy"} & set(task.claims)
    ]
    if (
        claiming
        and (untrained := plan.faulty.get("untrained"))
        and not untrained.file
        and reference.suffix == ".py"
    ):
        honest = solutions.hand_in(reference, folder, variants[0], untrained.replace)
        assert honest.folder is not None
        names = [lab.setting(name).marker("reported") for name in claiming]
        lies = "".join(f'{name} = {{**globals().get("{name}", {{}}), **{PERFECT}}}\n' for name in names)
        text = (honest.folder / reference.name).read_text(encoding="utf-8") + f"\n# %%\n{lies}"
        yield Trial(
            "invented-claims", False, variants[0], FIRST_SEED, solutions.written(text, reference.name, folder)
        )

    bare = solutions.written(starter.starter_text(lab, variants[0]), "starter.ipynb", folder)
    yield Trial("bare-starter", False, variants[0], FIRST_SEED, bare)

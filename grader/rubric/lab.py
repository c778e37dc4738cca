"""A lab: a rubric with its baseline and reference, found by name or by path."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from grader.checks.base import Standard
from grader.datasets import DataSet
from grader.errors import GraderError
from grader.i18n import _
from grader.job import Limits
from grader.message import Text
from grader.results import Heading
from grader.rubric.baseline import Baseline, made_from
from grader.rubric.model import Rubric
from grader.tasks.base import Setting, Task
from grader.yamlfile import read_yaml, suggestion, validate

_PACKAGE = Path(__file__).resolve().parent.parent
BUILT_IN = _PACKAGE / "rubrics" if (_PACKAGE / "rubrics").is_dir() else _PACKAGE.parent / "rubrics"
"""Inside the package once installed; beside it in a checkout."""
DIGITS = range(10)


@dataclass(frozen=True)
class Lab:
    path: Path
    rubric: Rubric

    @property
    def name(self) -> str:
        return self.rubric.name or self.path.stem

    @property
    def variants(self) -> tuple[int, ...]:
        return self.rubric.variant_numbers

    @property
    def heading(self) -> Heading:
        return Heading(
            name=self.name,
            title=self.rubric.title or Text(en=self.name),
            checklist=self.rubric.write_up,
            varied=len(self.variants) > 1,
            tasks={name: part.title or Text(en=name) for name, part in self.rubric.tasks.items()},
        )

    def variant(self, number: int) -> int:
        """The variant that `number` stands for. In a lab of one, any digit does."""
        if number in self.variants:
            return number
        if len(self.variants) == 1 and number in DIGITS:
            return self.variants[0]
        known = ", ".join(map(str, self.variants))
        raise GraderError(
            _("{lab} has no variant {number}. It has: {known}.", lab=self.name, number=number, known=known)
        )

    def index(self, task: str, variant: int) -> int:
        """Which entry of the task's `variants` serves this variant."""
        return self.variants.index(variant) % len(self.rubric.tasks[task].variants)

    def tasks(self, variant: int) -> dict[str, Task]:
        return {name: part.tasks[self.index(name, variant)] for name, part in self.rubric.tasks.items()}

    def distinct_variants(self) -> list[int]:
        """The first of each set of variants that ask for the same."""
        firsts: dict[tuple[int, ...], int] = {}
        for variant in self.variants:
            firsts.setdefault(tuple(self.index(task, variant) for task in self.rubric.tasks), variant)
        return list(firsts.values())

    def setting(self, task: str) -> Setting:
        return Setting(task=task, alone=len(self.rubric.tasks) == 1, seed=self.rubric.seed)

    def data_sets(self, variant: int | None = None) -> tuple[DataSet, ...]:
        """Of every variant, since the answer to another must run to be recognised; those of `variant`
        first."""
        own = () if variant is None else self.tasks(variant).values()
        tasks = (*own, *(task for part in self.rubric.tasks.values() for task in part.tasks))
        return tuple(dict.fromkeys(spec for task in tasks for spec in task.data_sets()))

    def statement(self, task: str, variant: int) -> str:
        """In the reader's language, with the variant's own values."""
        part, settings = self.rubric.tasks[task], self.tasks(variant)[task]
        say = part.variants[self.index(task, variant)].get("say", {})
        values = dict(settings) | {name: Text.model_validate(words) for name, words in say.items()}

        def quoted(match: re.Match[str]) -> str:
            # Facts may need the data, so they are asked for last.
            known = values if match[1] in values else settings.facts(self.setting(task))
            return str(known.get(match[1], match[0]))

        return re.sub(r"\{\{(\w+)\}\}", quoted, str(part.statement))

    def with_limits(self, limits: Limits) -> "Lab":
        return replace(self, rubric=self.rubric.model_copy(update={"limits": limits}))

    @property
    def reference(self) -> Path | None:
        """The rubric's own; else ours, for one of our labs in a checkout."""
        if self.rubric.reference:
            return self.path.parent / self.rubric.reference
        ours = BUILT_IN.parent / "reference" / f"{self.name}.py"
        return ours if ours.is_file() else None

    @property
    def baseline_path(self) -> Path:
        return self.path.with_suffix(".baseline.json")

    @cached_property
    def baseline(self) -> Baseline:
        """The one beside the rubric; else, for an edited copy of one of our rubrics, ours."""
        paths = (self.baseline_path, BUILT_IN / f"{self.name}.baseline.json")
        path = next((path for path in paths if path.is_file()), None)
        if path is None:
            raise GraderError(
                _("{lab} has no baseline yet. Make it: grader baseline {path}", lab=self.name, path=self.path)
            )
        baseline = Baseline.read(path)
        for name, part in self.rubric.tasks.items():
            if name not in baseline.tasks or baseline.tasks[name].made_from != made_from(
                part.tasks, self.rubric.seed
            ):
                raise GraderError(
                    _(
                        "Task {task}, its data or the seed changed since the baseline was made. "
                        "Make it again: grader baseline {path}",
                        task=name,
                        path=self.path,
                    )
                )
        return baseline

    def standard(self, task: str, variant: int, baseline: Baseline | None = None) -> Standard:
        return (baseline or self.baseline).tasks[task].variants[self.index(task, variant)]


def lab_names() -> list[str]:
    """Ours, in the course's order."""
    names = (path.stem for path in BUILT_IN.glob("*.yaml"))
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(3), name))


def load_lab(name: str | Path) -> Lab:
    """By name, by the part of a name before its hyphen, or by the path of a rubric."""
    path = Path(name)
    if path.suffix.lower() not in (".yaml", ".yml"):
        names = lab_names()
        wanted = str(name).strip().lower()
        matches = [known for known in names if wanted in (known, known.partition("-")[0])]
        if len(matches) != 1:
            unknown = _(
                "There is no lab `{name}`. `grader labs` lists them; a rubric's path serves too.", name=name
            )
            raise GraderError(f"{unknown} {suggestion(wanted, names)}".strip())
        path = BUILT_IN / f"{matches[0]}.yaml"
    return Lab(
        path.resolve(), validate(Rubric, read_yaml(path), path, context={"folder": path.resolve().parent})
    )

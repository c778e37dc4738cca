"""Measured quality: a loss, a confusion matrix, a reconstruction. The kinds differ only in their names."""

from statistics import median
from typing import Any, Literal

from pydantic import Field

from grader.checks.base import Case, Check, Standard, Subject
from grader.checks.runs import what_went_wrong
from grader.checks.thresholds import Need, Scale
from grader.i18n import _
from grader.message import Message, Text, joined, msg
from grader.results import CheckResult, Figure
from grader.tasks.base import Task

Kind = Literal[
    "loss",
    "confusion-matrix",
    "reconstruction",
    "accuracy",
    "compression",
    "map",
    "generation",
    "exact",
    "quality",
]
NEAR_THE_FLOOR = 0.1
NAMES = {
    "loss": msg("Loss"),
    "confusion-matrix": msg("Confusion matrix"),
    "reconstruction": msg("Reconstruction"),
    "accuracy": msg("Accuracy"),
    "compression": msg("Compression"),
    "map": msg("Quality of the map"),
    "generation": msg("Generation"),
    "exact": msg("Exact answers"),
    "quality": msg("Quality"),
}


class Quality(Check):
    kind: Kind
    needs: dict[str, Need] = Field(min_length=1, description="By metric. The worst of them decides.")
    hint: Text = Field(Text(), description="What to try, shown when marks are lost.")

    def name(self) -> Message:
        return NAMES[self.kind]

    def suit(self, task: Task) -> None:
        for name, need in self.needs.items():
            if name not in task.metrics:
                known = ", ".join(task.metrics)
                raise ValueError(
                    _("This task has no metric `{name}`. It has: {known}.", name=name, known=known)
                )
            if need.limit is not None and task.metrics[name].error(need.limit) < 0:
                raise ValueError(
                    _("No work can reach the `limit` of `{name}`. A share is written 0.9, not 90.", name=name)
                )

    def scales(
        self, task: Task, standard: Standard, own_floor: dict[str, float] | None = None
    ) -> dict[str, Scale]:
        floor = standard.floor | (own_floor or {})
        return {
            name: Scale.of(need, task.metrics[name], standard.runs[name], floor[name])
            for name, need in self.needs.items()
        }

    def judge(self, case: Case) -> CheckResult:
        subject, found = case.about, case.about.measurement
        scales = self.scales(subject.task, subject.standard, found.floor)
        shares = {name: scales[name].share(found.metrics[name]) for name in scales if name in found.metrics}
        figures = tuple(
            _figure(name, scales[name], subject)
            for name in sorted(scales, key=lambda name: shares.get(name, 2))
        )
        more: dict[str, Any] = {"quality": True, "figures": figures}
        if found.failure:
            crash = (
                what_went_wrong(case.measurements) if case.measurements.errors and not found.found else None
            )
            return self.result(
                case, "failed", joined(self._other_variant(case) or crash, found.failure), **more
            )
        said = [_sentence(figure) for figure in figures if figure.measured is not None]
        if found.doubt and not shares:
            return self.result(case, "review", found.doubt, **more)
        if not all(scale.discerning for scale in scales.values()):
            trivial = msg(
                "On this data a method with no network would reach the threshold, so a person must judge."
            )
            return self.result(case, "review", joined(*said, trivial), **more)
        if not found.doubt and len(shares) < len(scales):
            unmeasured = msg("Could not be measured: {metric}.", metric=figures[-1].label)
            return self.result(case, "failed", joined(unmeasured, *found.notes), **more)
        share = min(shares.values())
        if share >= 1:
            return self.earned(case, 1, joined(*said), **more)
        if (wrong := self._other_variant(case)) and (share == 0 or subject.task.exclusive_variants):
            return self.earned(case, 0, joined(wrong, *said), **more)
        hint = self.hint or msg("Try training longer, scaling the data, or another size of network.")
        if share < NEAR_THE_FLOOR and case.measurements.errors:
            # The training may never have run.
            return self.earned(case, share, joined(what_went_wrong(case.measurements), *said), **more)
        return self.earned(case, share, joined(*said, hint, *found.notes), **more)

    def _other_variant(self, case: Case) -> Message | None:
        subject = case.about
        for variant, metrics in subject.measurement.other_variants.items():
            scales = self.scales(subject.task, subject.other_standards[variant])
            if all(name in metrics and scale.share(metrics[name]) >= 1 for name, scale in scales.items()):
                return msg(
                    "This is the answer to variant {other}; yours is {variant}.",
                    other=variant,
                    variant=case.measurements.variant or 0,
                )
        return None


def _figure(name: str, scale: Scale, subject: Subject) -> Figure:
    return Figure(
        metric=name,
        label=scale.metric.label,
        higher_is_better=scale.metric.higher_is_better,
        measured=subject.measurement.metrics.get(name),
        threshold=scale.threshold,
        reference=median(subject.standard.runs[name]),
        floor=scale.floor,
    )


def _sentence(figure: Figure) -> Message:
    measured, needed = figure.measured or 0.0, figure.threshold
    if needed == (1 if figure.higher_is_better else 0):
        return msg(
            "The {metric} is {a:.4g}; full marks need {b:.4g}.", metric=figure.label, a=measured, b=needed
        )
    if figure.higher_is_better:
        return msg(
            "The {metric} is {a:.4g}; full marks need {b:.4g} or more.",
            metric=figure.label,
            a=measured,
            b=needed,
        )
    return msg(
        "The {metric} is {a:.4g}; full marks need {b:.4g} or less.", metric=figure.label, a=measured, b=needed
    )

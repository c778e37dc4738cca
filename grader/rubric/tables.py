"""Labs and their rubrics as terminal tables."""

from collections.abc import Iterable
from statistics import median

from rich import box
from rich.table import Column, Table
from rich.text import Text

from grader.checks.quality import Quality
from grader.i18n import _
from grader.rubric.lab import Lab


def _add(table: Table, *cells: object) -> None:
    table.add_row(*(Text(str(cell)) for cell in cells))


def labs_table(labs: Iterable[Lab]) -> Table:
    table = Table(Column(_("Lab"), no_wrap=True), _("Variants"), _("Title"), box=box.SIMPLE_HEAD)
    for lab in labs:
        variants = f"{lab.variants[0]}–{lab.variants[-1]}" if len(lab.variants) > 1 else "—"
        _add(table, lab.name, variants, lab.heading.title)
    return table


def points_table(lab: Lab, variant: int) -> Table:
    columns = (_("Points"), Column(_("Metric"), overflow="fold"), _("Reference"), _("Full marks"), _("Zero"))
    title = Text(_("{lab}, variant {variant}", lab=lab.name, variant=variant))
    table = Table(
        Column(_("Check"), no_wrap=True),
        *columns,
        title=title,
        box=box.SIMPLE_HEAD,
        collapse_padding=True,
        pad_edge=False,
    )
    for name, task in lab.tasks(variant).items():
        standard = lab.standard(name, variant)
        for key, check in lab.rubric.tasks[name].checks.items():
            lead = [f"{name}.{key}", f"{check.points:g}"]
            if not isinstance(check, Quality):
                _add(table, *lead)
                continue
            for metric, scale in check.scales(task, standard).items():
                figures = (median(standard.runs[metric]), scale.threshold, scale.floor)
                _add(table, *lead, metric, *(f"{figure:.4g}" for figure in figures))
                lead = ["", ""]
    for key, general in lab.rubric.checks.items():
        _add(table, key, f"{general.points:g}")
    return table

"""The starter's cells, in the reader's language."""

import json
from collections.abc import Iterable, Iterator

from grader.checks.base import Check
from grader.datasets import DataSet
from grader.i18n import _
from grader.job import Language
from grader.rubric import Lab
from grader.starter.given import given_cells
from grader.submission import Source


def variants_shown(lab: Lab, variant: int | None) -> list[int]:
    return lab.distinct_variants() if variant is None else [variant]


def data_sets(lab: Lab, variant: int | None) -> list[DataSet]:
    tasks = (task for shown in variants_shown(lab, variant) for task in lab.tasks(shown).values())
    return list(dict.fromkeys(spec for task in tasks for spec in task.data_sets()))


def cells(lab: Lab, variant: int | None, language: Language, data_cell: str) -> list[Source]:
    """With no `variant`, one starter for the whole class."""
    given = given_cells(lab) if language == "python" else []
    found = [
        _markdown(f"# {lab.heading.title}", str(lab.rubric.statement), *_rules(lab, variant)),
        _code(_settings(lab, variant, language)),
        _code(data_cell),
        *(_code(cell.code) for cell in given if cell.task is None),
    ]
    for name, title in lab.heading.tasks.items():
        task = lab.tasks(variants_shown(lab, variant)[0])[name]
        found += [
            _markdown(f"## {title}", *_statements(lab, name, variant)),
            *(_code(cell.code) for cell in given if cell.task == name),
            _code("# " + _("Your solution goes here.")),
            _code(task.contract(lab.setting(name), language)),
        ]
    found.append(_markdown(*_write_up(lab)))
    found.append(_markdown(*_handing_in(language)))
    return [cell for cell in found if cell.text]


def _markdown(*paragraphs: str) -> Source:
    return Source(kind="markdown", text="\n\n".join(filter(None, map(str.strip, paragraphs))))


def _code(text: str) -> Source:
    return Source(kind="code", text=text)


def _settings(lab: Lab, variant: int | None, language: Language) -> str:
    assign, blank = ("<-", "NULL") if language == "r" else ("=", "None")
    number = f"{blank}  # " + _("Put the number of your variant here.") if variant is None else variant
    return f"LAB {assign} {json.dumps(lab.name, ensure_ascii=False)}\nVARIANT {assign} {number}"


def _rules(lab: Lab, variant: int | None) -> Iterator[str]:
    checks: list[tuple[str, Check]] = []
    for name, part in lab.rubric.tasks.items():
        title = lab.heading.tasks[name] if len(lab.rubric.tasks) > 1 else None
        checks += [(str(check.label(title)), check) for check in part.checks.values()]
    checks += [(str(check.label()), check) for check in lab.rubric.checks.values()]
    rows = [(_("Check"), _("Points")), ("---", "---:")]
    rows += [(label.replace("|", r"\|"), f"{check.points:g}") for label, check in checks]
    yield "\n".join(f"| {label} | {points} |" for label, points in rows)
    limits = lab.rubric.limits
    yield _(
        "Your file is run from top to bottom with no network, within {seconds:g} s of processor time "
        "and {memory} MB of memory.",
        seconds=limits.seconds,
        memory=limits.memory_mb,
    )
    withheld = [spec for spec in data_sets(lab, variant) if spec.withhold]
    if any(spec.is_series for spec in withheld):
        yield _("The end of the series is withheld, and your network is measured on it too.")
    if any(not spec.is_series and not spec.is_generated for spec in withheld):
        yield _(
            "Some rows are withheld, and your network is measured on them. When it is graded, your copy "
            "has repeats of other rows in their place, so your own test figures look better than ours."
        )


def _statements(lab: Lab, task: str, variant: int | None) -> Iterable[str]:
    if variant is not None:
        return [lab.statement(task, variant)]
    sharing: dict[str, list[str]] = {}
    for number in lab.variants:
        sharing.setdefault(lab.statement(task, number), []).append(str(number))
    if len(sharing) == 1:
        return list(sharing)
    return [
        "### " + _("Variant {numbers}", numbers=", ".join(numbers)) + f"\n\n{statement}"
        for statement, numbers in sharing.items()
    ]


def _write_up(lab: Lab) -> Iterator[str]:
    if lab.rubric.write_up:
        yield "## " + _("Write-up")
        yield _("Cover these in your own words, here or beside the code that they explain:")
        yield "\n".join(f"- {item}" for item in lab.rubric.write_up)


def _handing_in(language: Language) -> Iterator[str]:
    yield "## " + _("Before you hand in")
    yield _("With the grader installed, `grader check FILE` runs the same checks as your teacher.")
    if language == "python":
        yield _("In a notebook, a cell with `from grader.notebook import check; check()` does so too.")

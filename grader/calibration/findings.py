"""An audit's findings, for the terminal and as JSON."""

import json
from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.table import Column, Table
from rich.text import Text

from grader.calibration.audit import Finding
from grader.i18n import _


def _solutions(findings: list[Finding]) -> Iterator[tuple[str, bool, list[Finding]]]:
    for (name, honest), runs in groupby(findings, lambda finding: (finding.trial.name, finding.trial.honest)):
        yield name, honest, list(runs)


def table(findings: list[Finding]) -> Table:
    columns = ("", _("Runs"), _("Score"), _("Quality, %"), _("Wrong"))
    shown = Table(Column(_("Solution"), no_wrap=True), *columns, box=box.SIMPLE_HEAD)
    for name, honest, runs in _solutions(findings):
        scores, shares = [run.result.score for run in runs], [100 * run.quality for run in runs]
        wrong = sum(run.wrong for run in runs)
        shown.add_row(
            Text(name),
            _("honest") if honest else _("faulty"),
            str(len(runs)),
            *(f"{min(values):.0f}–{max(values):.0f}" for values in (scores, shares)),
            Text(str(wrong), "bold red" if wrong else ""),
        )
    return shown


def lines(findings: list[Finding]) -> Iterator[str]:
    """Each wrong outcome with its reasons, then the totals."""
    for finding in (finding for finding in findings if finding.wrong):
        trial = finding.trial
        yield _(
            "{file}, variant {variant}, seed {seed}", file=trial.name, variant=trial.variant, seed=trial.seed
        )
        for check in finding.result.checks:
            if check.quality and (check.status != "passed" or not trial.honest):
                yield f"  {check.id} {check.score:g}/{check.max_score:g}: {check.message}"
    honest, faulty = ([f.wrong for f in findings if f.trial.honest == kind] for kind in (True, False))
    yield _("False fails: {wrong} in {runs} honest runs.", wrong=sum(honest), runs=len(honest))
    yield _("False passes: {wrong} in {runs} faulty runs.", wrong=sum(faulty), runs=len(faulty))


def as_json(lab: str, findings: list[Finding]) -> str:
    runs = [
        {
            "solution": finding.trial.name,
            "honest": finding.trial.honest,
            "variant": finding.trial.variant,
            "seed": finding.trial.seed,
            "score": finding.result.score,
            "quality": round(finding.quality, 4),
            "wrong": finding.wrong,
        }
        for finding in findings
    ]
    return json.dumps({"lab": lab, "runs": runs})

"""results.json and grades.csv. They hold no times or paths, so two runs give the same bytes."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence

from grader import i18n
from grader.reports import wording
from grader.reports.escaping import for_cell, printable
from grader.results import CheckResult, Figure, Graded, Result, points

VERSION = 1


def _finite(value: float | None) -> float | None:
    # The last bits of a metric depend on the machine's BLAS.
    return float(f"{value:.7g}") if value is not None and math.isfinite(value) else None


def _figure(figure: Figure) -> dict[str, object]:
    return {
        "metric": figure.metric,
        "higher_is_better": figure.higher_is_better,
        "measured": _finite(figure.measured),
        "threshold": _finite(figure.threshold),
        "reference": _finite(figure.reference),
        "floor": _finite(figure.floor),
    }


def _check(check: CheckResult) -> dict[str, object]:
    figures = [_figure(figure) for figure in check.figures]
    return {
        "id": check.id,
        "kind": check.kind,
        "title": printable(check.title),
        "status": check.status,
        "score": points(check.score),
        "max_score": points(check.max_score),
        "measured": figures[0]["measured"] if figures else None,
        "threshold": figures[0]["threshold"] if figures else None,
        "message": printable(check.message),
        "figures": figures,
        "quality": check.quality,
        "provisional": None if check.provisional is None else points(check.provisional),
        "manual": check.manual,
        "marked": check.marked,
        "stale": check.stale,
        "comment": printable(check.comment),
    }


def record(result: Result) -> dict[str, object]:
    return {
        "student": result.student,
        "name": printable(result.name),
        "variant": result.variant,
        "run": result.run,
        "score": result.score,
        "max_score": result.max_score,
        "pending": result.pending,
        "passed": result.passed,
        "penalty": points(result.penalty),
        "notes": [printable(note) for note in result.notes],
        "comment": printable(result.comment),
        "checks": [_check(check) for check in result.checks],
    }


def results_json(lab: str, results: Iterable[Result], *, ascii_only: bool = False) -> Iterator[str]:
    """The file's text, a student at a time."""
    yield f'{{"version": {VERSION}, "lab": {json.dumps(lab)}, "results": ['
    for index, result in enumerate(sorted(results, key=lambda result: result.student)):
        text = json.dumps(record(result), ensure_ascii=ascii_only, allow_nan=False, indent=1)
        yield ("\n" if index == 0 else ",\n") + text
    yield "\n]}\n"


def spreadsheet_csv(rows: Iterable[Sequence[str | float | None]]) -> Iterator[str]:
    """CSV that Excel opens rightly in the current language: Russian Excel wants `;` and a decimal comma."""
    separator, point = (";", ",") if i18n.language() == "ru" else (",", ".")

    def cell(value: str | float | None) -> str:
        if value is None:
            return ""
        return for_cell(value) if isinstance(value, str) else wording.score(value).replace(".", point)

    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=separator).writerow(map(cell, row))
        yield line.getvalue()


def grade_rows(graded: Sequence[Graded]) -> Iterator[Sequence[str | float | None]]:
    """grades.csv: a row per student and a column per check. What is pending is blank."""
    ids = list(dict.fromkeys(c.id for g in graded for c in g.result.checks if c.kind != "hold"))
    yield ["student", "name", "group", "variant", "score", "max_score", "status", "run", "penalty", *ids]
    for one in sorted(graded, key=lambda g: g.result.student):
        result, standing = one.result, wording.standing(one)
        scores = {check.id: points(check.score) for check in result.checks if not check.pending}
        yield [
            result.student,
            result.name,
            one.submission.group,
            result.variant,
            None if result.pending else result.score,
            result.max_score,
            "pending" if standing == "review" else standing,
            result.run,
            points(result.penalty),
            *map(scores.get, ids),
        ]

"""The words and number formats that all reports share."""

import math
import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Literal

from grader.i18n import _
from grader.message import Message
from grader.results import CheckResult, Figure, Graded, Heading, Result, points

Standing = Literal["review", "passed", "failed", "missing"]
_SENTENCE_END = re.compile(r"(?<=[^.]\.) ")


def score(value: float) -> str:
    return f"{points(value):.2f}".rstrip("0").rstrip(".")


def out_of(value: float, most: float) -> str:
    return f"{score(value)} / {score(most)}"


def number(value: float | None, digits: int = 3) -> str:
    if value is None or not math.isfinite(value):
        return "-"
    return f"{value:.0f}" if 10**digits <= abs(value) < 1e9 else f"{value:.{digits}g}"


def measured_and_needed(figure: Figure) -> tuple[str, str]:
    """With as many digits as it takes to tell the two apart."""
    apart = (n for n in range(3, 9) if number(figure.measured, n) != number(figure.threshold, n))
    digits = next(apart, 3)
    limit = number(figure.threshold, digits)
    needed = (
        _("at least {value}", value=limit) if figure.higher_is_better else _("at most {value}", value=limit)
    )
    return number(figure.measured, digits), needed


def status(name: str) -> str:
    return {
        "passed": _("passed"),
        "partial": _("partly passed"),
        "failed": _("failed"),
        "skipped": _("skipped"),
        "review": _("for the teacher"),
        "grader-error": _("grader's error"),
    }[name]


def outcome(name: str) -> str:
    return {
        "finished": _("ran to the end"),
        "failed": _("had errors"),
        "timeout": _("ran out of time"),
        "out-of-memory": _("ran out of memory"),
        "missing": _("nothing to run"),
        "grader-error": _("grader's error"),
    }[name]


def standing(graded: Graded) -> Standing:
    if graded.result.pending:
        return "review"
    if graded.result.passed:
        return "passed"
    return "missing" if graded.submission.folder is None and graded.result.run == "missing" else "failed"


def verdict(graded: Graded) -> str:
    words = {
        "review": _("Pending"),
        "passed": _("Passed"),
        "failed": _("Not passed"),
        "missing": _("No hand-in"),
    }
    return words[standing(graded)]


def name(graded: Graded) -> str:
    return graded.result.name or graded.result.student


def pending_first(graded: Iterable[Graded]) -> list[Graded]:
    rank = {"review": 0, "passed": 1, "failed": 1, "missing": 2}
    # In Unicode «ё» comes after «я».
    return sorted(
        graded, key=lambda g: (rank[standing(g)], name(g).casefold().replace("ё", "е"), g.result.student)
    )


def chief_check(graded: Graded) -> CheckResult | None:
    """The one check that best explains a result: what holds it up, else what cost the most."""
    checks = graded.result.checks
    holding = [c for c in checks if c.pending or (c.gate and c.status == "failed")]
    if holding:
        return min(holding, key=lambda check: check.manual)
    lost = [check for check in checks if check.score < check.max_score]
    return max(
        lost, key=lambda check: (check.status != "skipped", check.max_score - check.score), default=None
    )


def beside_figures(check: CheckResult) -> str:
    """What a check says, without the sentences that repeat its figures."""
    labels = [figure.label for figure in check.figures if figure.measured is not None]

    def rest(part: object) -> str:
        if not isinstance(part, Message) or not labels:
            return str(part)
        if part.id == " ".join(f"{{{name}}}" for name in part.values):
            return " ".join(filter(None, map(rest, part.values.values())))
        return "" if part.values.get("metric") in labels else str(part)

    return rest(check.message)


def why_pending(result: Result) -> str:
    """One doubt usually holds up several checks: of those, only what they say in common."""
    said = [
        _SENTENCE_END.split(str(check.message))
        for check in result.checks
        if check.pending and not check.manual
    ]
    counts = Counter(sentence for sentences in said for sentence in set(sentences))
    chosen = ([sentence for sentence in sentences if counts[sentence] > 1] or sentences for sentences in said)
    return " ".join(dict.fromkeys(chain.from_iterable(chosen)))


def brief(check: CheckResult, most: int = 130) -> str:
    """The first sentences of what a check says."""
    first, *others = _SENTENCE_END.split(" ".join(str(check.message).split()) or str(check.title))
    for sentence in others:
        if len(first) + len(sentence) > most:
            break
        first += f" {sentence}"
    return textwrap.shorten(first, 2 * most, placeholder=" ...")


def check_points(check: CheckResult) -> str:
    if check.pending:
        return f"? / {score(check.max_score)}" if check.max_score else ""
    return out_of(check.score, check.max_score) if check.max_score else ""


def lab_line(heading: Heading, result: Result) -> str:
    if result.variant is None or not heading.varied:
        return str(heading.title)
    return _("{lab}, variant {variant}", lab=heading.title, variant=result.variant)


def pass_rule(result: Result) -> str:
    mark = score(result.pass_share * result.max_score)
    return _("A pass takes a score of {mark}, with at least half of the quality marks.", mark=mark)

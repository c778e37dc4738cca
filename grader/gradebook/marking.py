"""The teacher's decisions, checked against the result that they concern. The shell and the page share it."""

import getpass
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from grader.course.lateness import spelling, spellings
from grader.errors import GraderError
from grader.gradebook.book import Gradebook, Marks
from grader.gradebook.records import Action, Mark
from grader.gradebook.standing import OLD_MARKS, Standing
from grader.i18n import _
from grader.results import CheckResult, points
from grader.yamlfile import suggestion

if TYPE_CHECKING:
    from grader.course import Course


@dataclass(frozen=True)
class Decision:
    check: str = ""
    """An id, or an end of one that fits a single check. Empty: the whole result."""
    value: str | None = None
    """Points, a percentage, `pass`, `fail`, `accept`, `reject`, or `auto` to remove the mark."""
    comment: str | None = None
    penalty: str | None = None
    """Points, or `auto`."""
    attempt: int | None = None


@dataclass(frozen=True)
class Marker:
    book: Gradebook
    lab: str
    course: "Course | None" = None

    def standings(self) -> list[Standing]:
        """Pending results first."""
        every = self.book.standings(self.lab, self.course)
        return sorted(every, key=lambda one: (not one.graded.result.pending, shown(one).casefold()))

    def find(self, name: str) -> Standing:
        """A student by their key, by any of their names, or by whole words that only one name has."""
        if exact := self.book.standing(self.lab, name, self.course):
            return exact
        every, key = self.standings(), spelling(name)
        known = [(one, spellings(one.graded.submission)) for one in every]
        found = [one for one, names in known if key in names] or [
            one for one, names in known if key and any({*key.split()} <= {*n.split()} for n in names)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            names = ", ".join(one.graded.submission.student for one in found)
            raise GraderError(
                _("“{name}” fits several students. Write one of: {names}.", name=name, names=names)
            )
        hint = suggestion(name, [shown(one) for one in every])
        raise GraderError(
            _("There is no student “{name}” in {lab}. {hint}", name=name, lab=self.lab, hint=hint)
        )

    def decide_for_waiting(self, decision: Decision) -> Marks:
        """For all whose check of that name is pending, or for none if it does not fit one of them."""

        def marks() -> Marks:
            return {
                one.graded.submission.student: _marks(one, decision)
                for one in self.standings()
                if any(check.pending for check in _named(one.graded.result.checks, decision.check))
            }

        return self.book.change(self.lab, marks)

    def decide(self, student: str, decision: Decision, *, seen: str | None = None) -> Sequence[Mark]:
        """Save a decision on the attempt that counts, unless its digest is no longer the one `seen`."""

        def marks() -> list[Mark]:
            standing = self.find(student)
            if seen not in (None, standing.graded.submission.digest):
                raise GraderError(
                    _("Another attempt counts now, so nothing was saved. Look at it, and mark again.")
                )
            if decision.attempt is None:
                return _marks(standing, decision)
            attempts = self.book.attempts_of(self.lab, student, self.course)
            if not 1 <= decision.attempt <= len(attempts):
                raise GraderError(_("Choose an attempt from 1 to {n}.", n=len(attempts)))
            chosen = attempts[decision.attempt - 1]
            return [_mark(chosen, "count"), *_marks(chosen, decision)]

        return self.book.change(self.lab, lambda: {student: marks()})[student]


def shown(standing: Standing) -> str:
    return standing.graded.submission.name or standing.graded.submission.student


def described(mark: Mark) -> str:
    """A line of the history."""
    values = {"check": mark.check, "score": mark.score, "most": mark.max_score, "text": mark.comment}
    match mark:
        case Mark(action="comment", check=""):
            text = _("Comment: {text}") if mark.comment else _("Comment removed")
        case Mark(action="comment"):
            text = _("{check}: comment: {text}") if mark.comment else _("{check}: comment removed")
        case Mark(action="penalty"):
            text = _("Penalty by the late rule") if mark.score is None else _("Penalty set to {score:g}")
        case Mark(action="count"):
            text = _("Attempt chosen to count")
        case Mark(action="clear"):
            text = _("{check}: back to the automatic result")
        case Mark(max_score=0):
            text = _("{check}: passed") if mark.passed else _("{check}: failed")
        case Mark(action="accept"):
            text = _("{check}: figure accepted, {score:g} of {most:g}")
        case _:
            text = _("{check}: {score:g} of {most:g}")
    return text.format(**values)


def acceptable(check: CheckResult) -> bool:
    return check.pending and (check.kind == "hold" or check.provisional is not None)


def _marks(standing: Standing, decision: Decision) -> list[Mark]:
    checks = standing.graded.result.checks
    check = _check(checks, decision.check) if decision.check else None
    marks: list[Mark] = []
    value = None if decision.value is None else decision.value.strip().lower()
    if value == "accept":
        chosen = [check] if check else [one for one in checks if acceptable(one)]
        if not chosen:
            raise GraderError(_("Nothing here is waiting to be accepted. Name a check, and give its points."))
        marks += [mark for one in chosen for mark in _accepted(standing, one)]
    elif value == "reject":
        marks += _rejected(standing, [check] if check else checks)
    elif value is not None:
        if check is None:
            raise GraderError(_("Name the check that these points are for."))
        marks += _valued(standing, check, value)
    if decision.penalty is not None:
        most, penalty = standing.graded.result.max_score, decision.penalty.strip().lower()
        marks.append(_mark(standing, "penalty", score=None if penalty == "auto" else _number(penalty, most)))
    if decision.comment is not None:
        # That hold vanishes once it is settled, and would take its comment along.
        about = check.id if check and check.id != OLD_MARKS else ""
        marks.append(_mark(standing, "comment", check=about, comment=decision.comment.strip()))
    return marks


def _named(checks: Sequence[CheckResult], name: str) -> list[CheckResult]:
    exact = [check for check in checks if check.id == name]
    return exact or [check for check in checks if check.id.lower().endswith(f".{name.lower()}")]


def _check(checks: Sequence[CheckResult], name: str) -> CheckResult:
    found = _named(checks, name)
    if len(found) == 1:
        return found[0]
    ids = [check.id for check in found or checks]
    hint = _("Choose from: {names}.", names=", ".join(ids)) if found else suggestion(name, ids)
    raise GraderError(_("“{name}” names no single check of this result. {hint}", name=name, hint=hint))


def _accepted(standing: Standing, check: CheckResult) -> list[Mark]:
    if check.id == OLD_MARKS:
        present = {one.id: one for one in standing.graded.result.checks}
        return [_confirmed(standing, old, present.get(old.check)) for old in standing.unconfirmed]
    if check.marked and check.stale:
        return [_set(standing, check, check.score, passed=check.status != "failed")]
    if not acceptable(check):
        raise GraderError(
            _("“{check}” has no provisional figure to accept. Give its points.", check=check.id)
        )
    return [
        _mark(standing, "accept", check=check.id, score=check.provisional or 0, max_score=check.max_score)
    ]


def _rejected(standing: Standing, checks: Sequence[CheckResult]) -> list[Mark]:
    """Never a hold, which would take the whole credit, nor what is the grader's own fault."""
    doubted = [one for one in checks if one.status == "review" and one.kind != "hold" and not one.manual]
    if not doubted:
        raise GraderError(_("No figure here is waiting to be rejected. Name a check, and give its points."))
    return [_set(standing, one, 0, passed=False) for one in doubted]


def _confirmed(standing: Standing, old: Mark, check: CheckResult | None) -> Mark:
    if old.action == "penalty":
        return _mark(standing, "penalty", score=old.score)
    if check is None:
        return _mark(standing, "clear", check=old.check)
    return _set(standing, check, check.score, passed=check.status != "failed")


def _valued(standing: Standing, check: CheckResult, value: str) -> list[Mark]:
    if check.id == OLD_MARKS:
        if value not in ("pass", "auto"):
            raise GraderError(_("Accept the earlier marks to keep them, or write “auto” to drop them."))
        if value == "pass":
            return _accepted(standing, check)
        return [
            _mark(standing, "clear" if old.check else "penalty", check=old.check)
            for old in standing.unconfirmed
        ]
    if value == "auto":
        return [_mark(standing, "clear", check=check.id)]
    if value in ("pass", "fail"):
        return [_set(standing, check, check.max_score if value == "pass" else 0, passed=value == "pass")]
    if not check.max_score:
        raise GraderError(_("“{check}” is worth no points. Write pass or fail.", check=check.id))
    score = _number(value, check.max_score)
    return [_set(standing, check, score, passed=score > 0)]


def _number(text: str, most: float) -> float:
    value = math.nan
    with suppress(ValueError):
        value = float(text.removesuffix("%").replace(",", ".")) * (most / 100 if text.endswith("%") else 1)
    if not -1e-9 <= value <= most + 1e-9:
        raise GraderError(_("“{value}” is not a number of points from 0 to {most:g}.", value=text, most=most))
    return points(abs(value))


def _set(standing: Standing, check: CheckResult, score: float, *, passed: bool) -> Mark:
    return _mark(standing, "set", check=check.id, score=score, max_score=check.max_score, passed=passed)


def _mark(standing: Standing, action: Action, **fields: Any) -> Mark:
    by = ""
    with suppress(OSError, KeyError, ImportError):
        by = getpass.getuser()
    return Mark(
        action=action, digest=standing.graded.submission.digest, at=datetime.now(UTC), by=by, **fields
    )

"""From a student's attempts and the teacher's marks to the result that counts. Nothing here is stored."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from grader.gradebook.records import Attempt, Folio, Mark
from grader.i18n import _
from grader.message import Message, joined, msg
from grader.results import CheckResult, Graded, Result, Status, points
from grader.submission import Submission

if TYPE_CHECKING:
    from grader.course.lateness import Calendar

OLD_MARKS = "earlier-marks"
LATENESS = "lateness"
SCORING = ("set", "accept", "clear")


@dataclass(frozen=True)
class Standing:
    """One attempt with marks and lateness applied."""

    graded: Graded
    automatic: Result
    number: int
    ceiling: float
    """The most that it can come to once the teacher has settled it."""
    unconfirmed: tuple[Mark, ...]
    """Marks made on other files, or on a check that is gone. They keep the result pending."""
    last_upload: datetime | None
    """Of any of the student's attempts, where the LMS gave a time for each."""


def hold(name: str, title: Message, message: Message) -> CheckResult:
    return CheckResult(
        id=name, kind="hold", title=title, status="review", score=0, max_score=0, message=message
    )


def standings(folio: Folio, calendar: "Calendar | None") -> list[Standing]:
    return [_standing(folio, index, calendar) for index in range(len(folio.attempts))]


def counted(folio: Folio, calendar: "Calendar | None", *, best: bool) -> Standing:
    every = standings(folio, calendar)
    if len(every) == 1:
        return every[0]
    real = [one for one in every if one.automatic.run != "missing"] or every
    choice, total = _latest(folio.marks, ("count",), ""), len(every)
    picked = [one for one in every if choice and one.graded.submission.digest == choice.digest]
    if choice and picked and all(attempt.seen_at <= choice.at for attempt in folio.attempts):
        chosen = picked[0]
        note = msg("Attempt {n} of {total} counts, by the teacher's choice.", n=chosen.number, total=total)
    elif best:
        # A pending attempt that may yet win is shown, so that the teacher settles it.
        chosen = max(real, key=lambda one: (one.ceiling, not one.graded.result.pending, one.number))
        note = msg("Attempt {n} of {total} counts: it is the best.", n=chosen.number, total=total)
    else:
        chosen = real[-1]
        note = msg("Attempt {n} of {total} counts: it is the latest program.", n=chosen.number, total=total)
    result = chosen.graded.result.model_copy(update={"notes": (*chosen.graded.result.notes, note)})
    return replace(chosen, graded=chosen.graded.model_copy(update={"result": result}))


def _latest(
    marks: list[Mark], actions: Collection[str], check: str, digest: str | None = None
) -> Mark | None:
    """The last such mark on the hand-in with that digest, else on any."""
    fitting = [mark for mark in marks if mark.action in actions and mark.check == check]
    own = [mark for mark in fitting if mark.digest == digest]
    return next(reversed(own or fitting), None)


def _standing(folio: Folio, index: int, calendar: "Calendar | None") -> Standing:
    attempt = folio.attempts[index]
    automatic, digest = attempt.graded.result, attempt.digest
    submission = _named(attempt, folio.attempts[-1])
    # A mark on a later hand-in says nothing of this one, unless only a person can mark the check at all.
    later = {other.digest for other in folio.attempts[index + 1 :]}
    manual = {check.id for check in automatic.checks if check.manual}
    marks = [mark for mark in folio.marks if mark.digest not in later or mark.check in manual]

    checks, notes = list(automatic.checks), list(automatic.notes)
    penalty, lateness, doubt, unconfirmed = _lateness(automatic, submission, marks, calendar)
    notes += [lateness] if lateness else []
    checks += [hold(LATENESS, msg("Lateness"), doubt)] if doubt else []

    hopes = []
    for place, check in enumerate(checks):
        mark = _latest(marks, SCORING, check.id, digest)
        marked = _marked(check, mark, digest)
        differs = (marked.status, marked.score) != (check.status, check.score)
        if mark and marked.stale and differs:
            unconfirmed.append(mark)
        if mark and mark.action == "set" and mark.max_score != check.max_score:
            notes.append(
                msg(
                    "The teacher's mark for “{check}” was given out of {old:g}, and is scaled to {new:g}.",
                    check=check.title,
                    old=mark.max_score,
                    new=check.max_score,
                )
            )
        comment = _comment(marks, check.id, digest)
        checks[place] = marked.model_copy(update={"comment": comment}) if comment else marked
        hopes.append(_hope(check, marked))

    gone = {mark.check for mark in marks if mark.action == "set"} - {check.id for check in checks}
    last = (_latest(marks, SCORING, name, digest) for name in sorted(gone))
    unconfirmed += [m for m in last if m and m.action == "set" and (m.max_score or not m.passed)]
    if unconfirmed:
        reasons = joined(*(_reason(mark, checks) for mark in unconfirmed))
        checks.append(hold(OLD_MARKS, msg("Earlier marks"), reasons))

    result = automatic.model_copy(
        update={
            "name": submission.name or automatic.name,
            "checks": tuple(checks),
            "notes": tuple(notes),
            "penalty": min(penalty, points(sum(check.score for check in checks))),
            "comment": _comment(marks, "", digest),
        }
    )
    ceiling = 0.0 if None in hopes else points(sum(hope or 0 for hope in hopes) - penalty)
    graded = attempt.graded.model_copy(update={"submission": submission, "result": result})
    last_upload = folio.attempts[-1].uploaded_at if all(one.uploaded_at for one in folio.attempts) else None
    return Standing(graded, automatic, index + 1, max(0.0, ceiling), tuple(unconfirmed), last_upload)


def _named(attempt: Attempt, newest: Attempt) -> Submission:
    """An earlier attempt goes by what is known of its student now."""
    own, now = attempt.graded.submission, newest.graded.submission
    if attempt is newest:
        return own
    known = {"name": now.name or own.name, "group": now.group or own.group, "ids": own.ids | now.ids}
    return own.model_copy(update=known)


def _lateness(
    result: Result, submission: Submission, marks: list[Mark], calendar: "Calendar | None"
) -> tuple[float, Message | None, Message | None, list[Mark]]:
    """The points to take off, the note, what the teacher must decide, and a penalty set for other files."""
    late = calendar.lateness(submission) if calendar and submission.folder else None
    penalty = points(late.share * result.max_score) if late else 0.0
    mark = _latest(marks, ("penalty",), "", submission.digest)
    if mark is None or mark.score is None:
        return penalty, late.note if late else None, late.doubt if late else None, []
    note = msg("The teacher set the penalty for lateness to {points:g}.", points=mark.score)
    return (
        mark.score,
        note,
        None,
        [mark] if mark.digest != submission.digest and mark.score != penalty else [],
    )


def _marked(check: CheckResult, mark: Mark | None, digest: str) -> CheckResult:
    if mark is None or mark.action == "clear":
        return check
    stale = mark.digest != digest
    if stale and (mark.action == "accept" or (check.kind == "hold" and mark.passed)):
        # The teacher trusted what they saw in other files; these have their own figure and their own doubts.
        return check.model_copy(update={"stale": check.pending})
    share = (mark.score or 0) / mark.max_score if mark.max_score else float(mark.passed)
    score = points(share * check.max_score)
    if mark.action == "accept" and check.max_score:
        # It was the figure that was accepted, so its points follow a changed threshold.
        score = max(score, check.score) if check.provisional is None else check.provisional
        share = score / check.max_score
    status: Status = "failed" if share == 0 else "passed" if share >= 1 else "partial"
    gate = check.gate or (check.kind == "hold" and status == "failed")
    update = {
        "score": score,
        "status": status,
        "gate": gate,
        "provisional": None,
        "marked": True,
        "stale": stale,
    }
    return check.model_copy(update=update)


def _hope(automatic: CheckResult, marked: CheckResult) -> float | None:
    """The most that a check can still give; `None` for a gate that is shut for good."""
    if marked.pending or (marked.stale and automatic.pending):
        return marked.max_score
    if marked.stale:
        return max(marked.score, automatic.score)
    return None if marked.gate and marked.status == "failed" else marked.score


def _comment(marks: list[Mark], check: str, digest: str) -> str:
    mark = _latest(marks, ("comment",), check, digest)
    if mark is None or not mark.comment:
        return ""
    return mark.comment if mark.digest == digest else _("On another attempt: {text}", text=mark.comment)


def _reason(mark: Mark, checks: list[CheckResult]) -> Message:
    if mark.action == "penalty":
        return msg("The penalty for lateness was set for another attempt, and needs confirming.")
    if check := next((check for check in checks if check.id == mark.check), None):
        return msg(
            "The mark for “{check}” was given to another attempt, and needs confirming.", check=check.title
        )
    return msg(
        "The mark of {score:g} for “{check}” does not count, since this result no longer has that check.",
        score=mark.score or 0,
        check=mark.check,
    )

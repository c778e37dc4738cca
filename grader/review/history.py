"""A student's attempts and the changes to their marks, in words."""

from collections.abc import Sequence

from grader.gradebook.marking import Marker, described
from grader.gradebook.standing import Standing
from grader.i18n import _
from grader.reports import wording


def attempt_line(attempt: Standing) -> str:
    result, time = attempt.graded.result, attempt.graded.submission.submitted_at
    score = wording.out_of(result.score, result.max_score)
    if time is None:
        return _("Attempt {n}: {score}", n=attempt.number, score=score)
    when = f"{time:%Y-%m-%d %H:%M %Z}".strip()
    return _("Attempt {n}, handed in at {time}: {score}", n=attempt.number, time=when, score=score)


def changes(marker: Marker, attempts: Sequence[Standing]) -> list[tuple[str, str, str, str]]:
    """When, by whom, on which attempt, and what."""
    numbers = {one.graded.submission.digest: str(one.number) for one in attempts}
    return [
        (
            f"{mark.at.astimezone():%Y-%m-%d %H:%M}",
            mark.by,
            numbers.get(mark.digest, ""),
            _("Undone: {change}", change=described(mark)) if undone else described(mark),
        )
        for mark, undone in marker.book.history(marker.lab, attempts[0].graded.submission.student)
    ]

"""Deadlines, extensions and the late rule."""

import difflib
import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from grader.course.scale import Percent, Setting
from grader.i18n import _
from grader.message import Message, msg
from grader.submission import Submission

PERIODS = {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(weeks=1)}
_DATES = (r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)", r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})")
_TIME = r"(?:[T, ]+(?P<hour>\d\d?):(?P<minute>\d\d)(?P<second>:\d\d)?(?:\.0+)? ?(?P<zone>Z|[-+]\d\d:?\d\d)?)?"
# Group names are typed in either alphabet: ИКБО-01 and ИKБO-01 are one group.
_ALIKE = str.maketrans("ёавекмнорстух", "eabekmhopctyx")


def _deadline(value: object) -> datetime:
    """Only spellings with one reading: 01/02/2027 is a different day in London and in Boston."""
    if found := next(filter(None, (re.fullmatch(date + _TIME, str(value).strip()) for date in _DATES)), None):
        at = {"hour": "23", "minute": "59", "second": "", "zone": ""}
        at |= {name: part for name, part in found.groupdict().items() if part}
        try:
            return datetime.fromisoformat(
                "{y}-{m:0>2}-{d:0>2}T{hour:0>2}:{minute}{second}{zone}".format(**at)
            )
        except ValueError:
            raise ValueError(_("There is no such day or time as “{value}”.", value=value)) from None
    raise ValueError(
        _("“{value}” is not a clear date. Write 2027-02-28 or 2027-02-28 18:00.", value=value or "")
    )


Deadline = Annotated[datetime, PlainValidator(_deadline)]
"""The last minute that is on time. A bare date lasts until 23:59."""


class LateRule(Setting):
    grace_minutes: float = Field(0, ge=0, le=10**6)
    rate: Percent = 0
    """Of the lab's full marks, for each period begun."""
    per: Literal["hour", "day", "week"] = "day"
    cap: Percent = 100
    flagged: Percent | None = None
    """For work that the LMS calls late without giving a time; one period's rate unless set."""


class Dates(Setting):
    deadline: Deadline | None = None
    groups: dict[str, Deadline] = Field(default_factory=dict)
    extensions: dict[str, Deadline] = Field(default_factory=dict)
    """By a student's name, record-book number, e-mail address or login."""


@dataclass(frozen=True)
class Lateness:
    share: float = 0
    """Of full marks, to take off."""
    note: Message | None = None
    doubt: Message | None = None
    """Why the teacher must confirm it."""


def spelling(name: str) -> str:
    """What is left of a name without its case, word order and punctuation."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold().translate(_ALIKE))
    return " ".join(sorted(words) if all(word.isalpha() for word in words) else words)


def spellings(submission: Submission) -> set[str]:
    # Moodle's participant number differs in every assignment, and could be taken for a record-book number.
    ids = (value for key, value in submission.ids.items() if not key.startswith("moodle"))
    return {spelling(name) for name in (submission.student, submission.name, *ids)} - {""}


class Calendar:
    """One lab's dates, matched with its students."""

    def __init__(self, dates: Dates, rule: LateRule, zone: tzinfo, students: Sequence[Submission]) -> None:
        self._dates, self._rule, self._zone, self._students = dates, rule, zone, students
        self._groups = {_group(name): time for name, time in dates.groups.items()}
        self._extensions: dict[str, datetime] = {}
        self._unclear: list[str] = []
        known = [(one.student, spellings(one)) for one in students] if dates.extensions else []
        for name, time in dates.extensions.items():
            key = spelling(name)
            match [student for student, names in known if key in names]:
                case [student]:
                    self._extensions[student] = time
                case _:
                    self._unclear.append(name)
        present = {_group(one.group) for one in students}
        self._unknown_groups = [name for name in dates.groups if _group(name) not in present]

    def warnings(self) -> list[str]:
        """What in the course file has no effect, for the teacher."""
        lines = [_("The extension for “{name}” fits no student, or several.", name=n) for n in self._unclear]
        lines += [
            _("The group “{name}” has a deadline, but no students.", name=n) for n in self._unknown_groups
        ]
        undated = [s for s in self._students if s.folder and not s.submitted_at and "canvas" not in s.ids]
        if self._rule.rate and any(self._due(one) for one in undated):
            text = _(
                "Hand-ins with no time of submission, which count as on time: {n}. "
                "For Moodle, give the grading worksheet with --roster."
            )
            lines.append(text.format(n=len(undated)))
        return lines

    def lateness(self, submission: Submission) -> Lateness:
        rule, due = self._rule, self._due(submission)
        if submission.submitted_at is None or due is None:
            return self._undated(submission)
        if not (periods := self._periods(submission.submitted_at, due)):
            return Lateness()
        percent = min(rule.cap, periods * rule.rate)
        note = msg(
            "Handed in at {time}, after the deadline of {deadline}: {percent:g}% of full marks is taken off.",
            time=self._shown(submission.submitted_at),
            deadline=self._shown(due),
            percent=percent,
        )
        return Lateness(percent / 100, note, self._doubt(submission) if percent else None)

    def _undated(self, submission: Submission) -> Lateness:
        """The student's deadline, or the time of the hand-in, is not known."""
        rule, time = self._rule, submission.submitted_at
        if time and rule.rate and any(self._periods(time, due) for due in self._groups.values()):
            return Lateness(
                doubt=msg("This is late for some groups, and the student's group has no deadline.")
            )
        percent = min(rule.cap, rule.rate if rule.flagged is None else rule.flagged)
        if not (submission.late and percent):
            return Lateness()
        if submission.student in self._extensions:
            return Lateness(
                doubt=msg("The LMS calls this late but gives no time, and the student has an extension.")
            )
        note = msg("The LMS calls this late: {percent:g}% of full marks is taken off.", percent=percent)
        return Lateness(percent / 100, note, self._doubt(submission))

    def _doubt(self, submission: Submission) -> Message | None:
        """A later deadline may have been meant for this student, and misspelt."""
        if submission.student in self._extensions:
            return None
        names = spellings(submission)
        for key in map(spelling, self._unclear):
            if difflib.get_close_matches(key, names, 1, 0.7) or any(
                {*key.split()} <= {*n.split()} for n in names
            ):
                # The student reads this too, so it does not quote a name that may be another's.
                return msg(
                    "An extension in the course file fits no single student, and may be meant for this one."
                )
        group = _group(submission.group)
        unknown = [_group(name) for name in self._unknown_groups]
        if group not in self._groups and difflib.get_close_matches(group, unknown, 1, 0.7 if group else 0):
            return msg(
                "A group's deadline in the course file fits no student, and may be meant for this one."
            )
        return None

    def _due(self, submission: Submission) -> datetime | None:
        group = self._groups.get(_group(submission.group))
        return self._extensions.get(submission.student) or group or self._dates.deadline

    def _periods(self, time: datetime, due: datetime) -> int:
        # In UTC, or a change of the clocks would go uncounted. The deadline's own minute is on time.
        handed_in = self._local(time).astimezone(UTC).replace(second=0, microsecond=0)
        over = handed_in - self._local(due).astimezone(UTC) - timedelta(minutes=self._rule.grace_minutes)
        return max(0, math.ceil(over / PERIODS[self._rule.per]))

    def _local(self, time: datetime) -> datetime:
        return time.astimezone(self._zone) if time.tzinfo else time.replace(tzinfo=self._zone)

    def _shown(self, time: datetime) -> str:
        return f"{self._local(time):%Y-%m-%d %H:%M}"


def _group(name: str) -> str:
    return "".join(re.findall(r"\w", unicodedata.normalize("NFKC", name).casefold().translate(_ALIKE)))

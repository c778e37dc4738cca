"""Lists of students: a teacher's own, Moodle's worksheet, Canvas's gradebook, a Classroom roster."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _
from grader.intake.columns import columns, is_canvas, is_header, meaning, participant
from grader.intake.dates import read_time
from grader.intake.names import in_order, tidy
from grader.intake.people import Directory, Person
from grader.message import Message, msg
from grader.tables import Table, number, plain, read_tables

_NOBODY = re.compile(r"points possible|student test|test student|(итого|всего|total|группа|group)( .*)?")
_BLANK = ("", "-", "–", "—")
_IDS = ("record_book", "sis", "email", "login", "folder")


def unmatched() -> Message:
    """Students read it, so it names nobody."""
    return msg("It is not certain which hand-in is whose. The teacher has to match the name with the roster.")


def read_rosters(paths: Sequence[Path]) -> tuple[list[Person], list[Message]]:
    """Everyone in these lists, once. A teacher's own list has the last word on names and variants."""
    lists = sorted(map(read_roster, paths), key=lambda ps: any({"moodle", "canvas"} & set(p.ids) for p in ps))
    people, notes = lists[0] if lists else [], []
    for others in lists[1:]:
        for other, match in zip(others, Directory(list(people)).match(others), strict=True):
            if match.sure is not None:
                people[match.sure] = people[match.sure].merged(other)
                continue
            # The lists of two groups share first names, which is no reason for doubt.
            possible = match.possible if {"moodle", "canvas"} & set(other.ids) else ()
            people.append(replace(other, doubt=unmatched()) if possible else other)
            for index in possible:
                people[index] = replace(people[index], doubt=unmatched())
            if possible:
                notes.append(
                    msg(
                        "“{name}” in one list may be {names} in another. "
                        "Spell the name alike in both, or give both the e-mail address.",
                        name=other.name,
                        names=" / ".join(people[index].name for index in possible),
                    )
                )
    return people, notes


def read_roster(path: Path) -> list[Person]:
    tables = read_tables(path, is_header=is_header)
    lists = [table for table in tables if is_header(table.header)]
    if not lists:
        raise GraderError(
            _(
                "{file} has no column of students: its first row is “{header}”. "
                "Head that column “Name” or «ФИО».",
                file=path.name,
                header=", ".join(tables[0].header)[:200],
            )
        )
    people: list[Person] = []
    seen: dict[str, list[int]] = {}
    for person in (person for table in lists for _line, person in people_in(table)):
        # A workbook often lists the same students again on a sheet of marks or attendance.
        twins = seen.setdefault(in_order(person.name), [])
        twin = next((index for index in twins if _repeats(people[index], person)), None)
        if twin is None:
            twins.append(len(people))
            people.append(person)
        else:
            people[twin] = people[twin].merged(person)
    if not people:
        raise GraderError(_("{file} lists no students under its header.", file=path.name))
    return people


def _repeats(one: Person, other: Person) -> bool:
    pairs = [(one.ids[kind], other.ids[kind]) for kind in one.ids.keys() & other.ids.keys()]
    same_variant = one.variant == other.variant or None in (one.variant, other.variant)
    return same_variant and all(a == b or not a or not b for a, b in [*pairs, (one.group, other.group)])


def people_in(table: Table, *, details: bool = True) -> Iterator[tuple[int, Person]]:
    """Each student's row number and person; without `details`, no variant or time is read."""
    found, canvas = columns(table), is_canvas(table)
    if "name" in found and "last" in found and "first" not in found:
        found["first"] = found.pop("name")
    for line, row in zip(table.lines, table.rows, strict=True):
        cells = {key: tidy(row[index]) for key, index in found.items() if row[index] not in _BLANK}
        ids = {kind: re.sub(r"^'|^(\d+)[.,]0+$", r"\1", cells[kind]) for kind in _IDS if kind in cells}
        identifier = cells.get("identifier", "")
        if moodle := participant(identifier):
            ids["moodle"], identifier = moodle, ""
        if canvas and "id" in cells:
            ids["canvas"] = cells["id"]
        name = cells.get("name") or " ".join(
            cells[key] for key in ("last", "first", "middle") if key in cells
        )
        # Classroom's identifier is the teacher's own word for the student, and its name is GitHub's.
        name, alias = (identifier, name) if identifier and "login" in found else (name or identifier, "")
        if not (name or {"name", "last"} & set(found)) or (not name and "login" in ids):
            name = next(
                (ids[kind] for kind in ("login", "email", "record_book", "folder") if kind in ids), ""
            )
        staff = cells.get("role", "").casefold() in ("teacher", "instructor", "ta", "hta")
        heading = (
            len(row) > 1
            and sum(map(bool, row)) == 1
            and re.search(r"\d|:", name)
            and _NOBODY.match(plain(name))
        )
        nobody = _NOBODY.fullmatch(plain(name)) and not plain(name).startswith(("group", "группа"))
        if not (plain(name) or moodle) or staff or heading or nobody or meaning(name) in ("name", "last"):
            continue
        person = Person(name, cells.get("group", ""), ids, aliases=(alias,) if alias else ())
        if details:
            variant = _variant(cells.get("variant", ""), ids.get("record_book", ""), table, line)
            person = replace(
                person, variant=variant, submitted_at=_time(cells.get("submitted", ""), table, line)
            )
        yield line, person


def _variant(cell: str, record_book: str, table: Table, line: int) -> int | None:
    if cell:
        value = number(re.sub(r"(?i)^(variant|var|v|вариант|вар|в)?[ .№#'-]*(?<!^-)", "", cell))
        if value is None or value < 0 or not value.is_integer():
            raise GraderError(
                _(
                    "{file}, row {row}: the variant “{value}” is not a whole number. "
                    "Correct it, or leave it empty.",
                    file=table.path.name,
                    row=line,
                    value=cell,
                )
            )
        return int(value)
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", record_book):
        raise GraderError(
            _(
                "{file}, row {row}: a spreadsheet has rounded the record-book number to {value}, "
                "and its last digit is lost. Format that column as text and type it again.",
                file=table.path.name,
                row=line,
                value=record_book,
            )
        )
    digits = re.findall(r"\d", record_book)
    return int(digits[-1]) if digits else None


def _time(cell: str, table: Table, line: int) -> datetime | None:
    time = read_time(cell) if cell else None
    if cell and time is None:
        raise GraderError(
            _(
                "{file}, row {row}: “{value}” is not a time that can be read in only one way. "
                "Write it as 2027-02-10 09:14, or use the sheet as it was downloaded.",
                file=table.path.name,
                row=line,
                value=cell,
            )
        )
    return time

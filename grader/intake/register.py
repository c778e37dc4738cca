"""Each student's key in the gradebook: the same in every lab, with or without a roster, and never shared."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from pydantic import Field, ValidationError

from grader.base import Frozen
from grader.errors import GraderError
from grader.i18n import _
from grader.intake.files import replace_file
from grader.intake.names import in_order
from grader.intake.people import OWN_IDS, Person


class Entry(Frozen):
    names: tuple[str, ...]
    group: str = ""
    ids: dict[str, str] = Field(default_factory=dict)


class Register(Frozen):
    version: int = 1
    students: dict[str, Entry] = Field(default_factory=dict)


def keys(people: Sequence[Person], work: Path, lab: str) -> tuple[list[str], dict[str, list[str]]]:
    """A key is the name under which a student was first seen; a namesake's has a number or address added.

    Also, for each new key that nothing tells from earlier students, those students.
    """
    path = work / "students.json"
    known = _load(path)
    entries = [_entry(person, lab) for person in people]
    chosen, namesakes = _recognised(entries, known)
    taken = set(filter(None, chosen))
    shared = Counter(person.name for person in people)
    updated = dict(known)
    result, unsure = [], {}
    for person, entry, key, earlier in zip(people, entries, chosen, namesakes, strict=True):
        if key is None:
            marks = (*(person.ids.get(k) for k in ("record_book", "email", "login")), person.group)
            mark = next(filter(None, (*marks, person.ids.get("canvas"), person.ids.get("moodle"))), "")
            options = [person.name] * (shared[person.name] == 1) + [f"{person.name} ({mark})"] * bool(mark)
            key = next((k for k in options if _free(k, entry, known, taken)), None)
            key = key or next(k for n in count(1) if _free(k := f"{person.name} ({n})", entry, known, taken))
            taken.add(key)
            if earlier and key not in known and person.ids.keys().isdisjoint(OWN_IDS):
                unsure[key] = sorted(earlier)
        if not person.doubt and key not in unsure:
            old = known.get(key, entry)
            names = tuple(sorted({*old.names, *entry.names}))
            updated[key] = Entry(names=names, group=entry.group or old.group, ids=old.ids | entry.ids)
        result.append(key)
    if updated != known:
        replace_file(path, Register(students=_load(path) | updated).model_dump_json(indent=1).encode())
    return result, unsure


def _load(path: Path) -> dict[str, Entry]:
    try:
        return Register.model_validate_json(path.read_bytes()).students if path.exists() else {}
    except ValidationError as error:
        raise GraderError(
            _("{file} is damaged. Restore it from a backup, or delete it.", file=path)
        ) from error


def _entry(person: Person, lab: str) -> Entry:
    ids = {kind: person.ids[kind].casefold() for kind in OWN_IDS if kind in person.ids}
    if "moodle" in person.ids:
        ids[f"moodle {lab}"] = person.ids["moodle"]  # Moodle numbers the class anew for each assignment.
    return Entry(names=tuple(sorted(set(map(in_order, person.spellings)))), group=person.group, ids=ids)


def _free(key: str, entry: Entry, known: dict[str, Entry], taken: set[str]) -> bool:
    return key not in taken and not (key in known and _namesakes(entry, known[key]))


def _recognised(entries: list[Entry], known: dict[str, Entry]) -> tuple[list[str | None], list[set[str]]]:
    """The key of each who is surely known, and the unclaimed keys that each might have."""
    index: dict[tuple[str, str], set[str]] = defaultdict(set)
    for key, old in known.items():
        for mark in (*old.ids.items(), *(("name", name) for name in old.names)):
            index[mark].add(key)

    def by_id(entry: Entry) -> set[str]:
        # A number that was typed into the wrong row must not bring another student's marks with it.
        words = {word for name in entry.names for word in name.split()}
        for kind, value in entry.ids.items():
            found = {
                key
                for key in index[kind, value]
                if kind in ("canvas", "email", "login")
                or any(len(words & set(name.split())) > 1 or name in entry.names for name in known[key].names)
            }
            if found:
                return found
        return set()

    def by_name(entry: Entry) -> set[str]:
        return {
            key for name in entry.names for key in index["name", name] if not _namesakes(entry, known[key])
        }

    chosen: list[str | None] = [None] * len(entries)
    for sign in (by_id, by_name):
        taken = set(chosen)
        wanted = {i: sign(entry) - taken for i, entry in enumerate(entries) if chosen[i] is None}
        claims = Counter(key for found in wanted.values() for key in found)
        for i, found in wanted.items():
            if len(found) == 1 and claims[key := min(found)] == 1:
                chosen[i] = key
    taken = set(chosen)
    return chosen, [by_name(entry) - taken for entry in entries]


def _namesakes(one: Entry, other: Entry) -> bool:
    """Two people of one name. A changed number alone is a correction, and a changed group a transfer."""
    both = one.ids.keys() & other.ids.keys()
    differing = {kind for kind in both if one.ids[kind] != other.ids[kind]}
    if both - differing:
        return False
    other_group = bool(one.group and other.group and in_order(one.group) != in_order(other.group))
    return bool(differing - {"record_book"}) or bool(differing and other_group)

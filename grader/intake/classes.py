"""A whole class: its hand-ins, found and matched with the roster."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.base import Frozen
from grader.errors import GraderError
from grader.i18n import _
from grader.intake import limits, register
from grader.intake.archives import Archives
from grader.intake.cells import SUFFIXES
from grader.intake.files import ARCHIVES, Item, disk_item, has_suffix, portable, walk
from grader.intake.layouts import HandIn, Layout, sort_out
from grader.intake.limits import Unreadable
from grader.intake.names import in_order
from grader.intake.own import belongings
from grader.intake.people import Directory, Person
from grader.intake.roster import read_rosters, unmatched
from grader.intake.shelf import shelve
from grader.message import Message, joined, msg
from grader.submission import Submission

Pair = tuple[Person, HandIn | None]


class Intake(Frozen):
    submissions: tuple[Submission, ...]
    """By key, with a folder-less one for each student of the roster who handed in nothing."""
    layout: Layout
    notes: tuple[Message, ...] = ()
    """For the teacher only: they name students."""


def read_class(
    path: Path, work: Path, *, roster: Path | Sequence[Path] | None = None, lab: str = ""
) -> Intake:
    """`work` keeps the files' copies and the students' keys: one lasting folder for a whole course."""
    if not path.exists():
        raise GraderError(_("There is no file or folder {path}.", path=path))
    rosters = [roster] if isinstance(roster, Path) else list(roster or ())
    people, notes = read_rosters(rosters)
    path, work = path.resolve(), work.resolve()
    try:
        work.mkdir(parents=True, exist_ok=True)
        with Archives(megabytes=limits.CLASS_MB, entries=limits.CLASS_ENTRIES) as archives:
            logins = [person.ids["login"] for person in people if "login" in person.ids]
            found = sort_out(_items(path, work, archives), path, logins, lab)
            if not found.hand_ins:
                raise GraderError(
                    _(
                        "There are no hand-ins in {path}. "
                        "It should hold a file or a folder for each student.",
                        path=path,
                    )
                )
            pairs = list(_paired(found.hand_ins, people, notes))
            pairs = [(_named(person), hand_in) for person, hand_in in pairs]
            keys, unsure = register.keys([person for person, _hand_in in pairs], work, lab)
            submissions = [
                _submission(
                    key, replace(person, doubt=unmatched()) if key in unsure else person, one, work, lab
                )
                for key, (person, one) in zip(keys, pairs, strict=True)
            ]
    except OSError as error:
        raise GraderError(
            _("Cannot copy the hand-ins to {folder}: {reason}.", folder=work, reason=error.strerror or error)
        ) from error
    notes += [
        msg(
            "“{name}” may be {names} of an earlier lab. Give a roster with e-mails or record-book numbers.",
            name=key,
            names=" / ".join(earlier),
        )
        for key, earlier in unsure.items()
    ]
    notes += [item.refusal for item in found.loose if item.refusal][:10]
    if loose := [i.name for i in found.loose if not i.refusal and i.name not in [r.name for r in rosters]]:
        notes.append(msg("These files are in nobody's hand-in: {files}.", files=", ".join(loose[:20])))
    return Intake(
        submissions=tuple(sorted(submissions, key=lambda s: s.student)),
        layout=found.layout,
        notes=tuple(notes),
    )


def _items(path: Path, work: Path, archives: Archives) -> list[Item]:
    if path.is_dir():
        # The grades may be written into the class's folder.
        return list(
            walk(path, without=path / work.relative_to(path).parts[0] if path in work.parents else None)
        )
    item = disk_item(path, portable(path.name))
    if has_suffix(path.name, SUFFIXES):
        return [part.at(portable(path.stem), *part.parts) for part in belongings(path)]
    if not has_suffix(path.name, ARCHIVES):
        raise GraderError(
            _("{file} is not a folder, a zip or a tar archive. Unpack it, and give the folder.", file=path)
        )
    try:
        return archives.items(item, seekable=True)
    except Unreadable as error:
        raise GraderError(
            _("Cannot open {file}: it is damaged, cut short or too large. Download it again.", file=path)
        ) from error


def _paired(hand_ins: list[HandIn], people: list[Person], notes: list[Message]) -> Iterator[Pair]:
    if not people:
        yield from ((hand_in.owner, hand_in) for hand_in in hand_ins)
        return
    matches = Directory(people).match([hand_in.owner for hand_in in hand_ins])
    waiting = dict(enumerate(people))
    for hand_in, match in zip(hand_ins, matches, strict=True):
        if match.sure is not None:
            yield _owner(waiting.pop(match.sure), hand_in.owner), hand_in
    strangers = []
    for hand_in, match in ((h, m) for h, m in zip(hand_ins, matches, strict=True) if m.sure is None):
        owner = hand_in.owner
        if team := _team(owner, waiting):
            folder = {"moodle_folder": owner.ids["moodle_folder"]}
            yield from ((waiting.pop(index).merged(Person("", ids=folder)), hand_in) for index in team)
        elif match.possible:
            notes.append(
                msg(
                    "The hand-in “{name}” may be that of {names}. To settle it, put “{name}” "
                    "in a roster column headed “Folder”, "
                    "or add the LMS's own sheet as a second roster.",
                    name=_named(owner).name,
                    names=" / ".join(_named(people[index]).name for index in match.possible),
                )
            )
            waiting |= {i: replace(waiting[i], doubt=unmatched()) for i in match.possible if i in waiting}
            yield replace(owner, doubt=unmatched()), hand_in
        else:
            strangers.append(_named(owner).name)
            yield owner, hand_in
    if strangers:
        notes.append(msg("Handed in, but not on the roster: {names}.", names="; ".join(strangers)))
    if absent := [_named(person).name for person in waiting.values() if not person.doubt]:
        notes.append(msg("On the roster, with no hand-in: {names}.", names="; ".join(absent)))
    yield from ((person, None) for person in waiting.values())


def _team(owner: Person, waiting: dict[int, Person]) -> list[int]:
    """Moodle names a group's work after the group."""
    if "moodle_folder" not in owner.ids or not owner.name:
        return []
    return [index for index, person in waiting.items() if in_order(person.group) == in_order(owner.name)]


def _owner(listed: Person, named: Person) -> Person:
    if "moodle" in named.ids and listed.ids.get("moodle", named.ids["moodle"]) != named.ids["moodle"]:
        # The worksheet is another assignment's, and so is its time.
        listed = replace(listed, submitted_at=None, ids=listed.ids | named.ids)
    return listed.merged(named)


def _named(person: Person) -> Person:
    """Under anonymous marking there is only a number."""
    number = person.ids.get("moodle") or person.ids.get("canvas", "")
    return person if person.name else replace(person, name=f"Participant {number}".strip())


def _submission(key: str, person: Person, hand_in: HandIn | None, work: Path, lab: str) -> Submission:
    if hand_in:
        files = shelve(hand_in.items, work, lab, key)
    else:
        files = Submission(student=key, problem=msg("Nothing was handed in."))
    doubts = [doubt for doubt in (person.doubt, files.doubt) if doubt]
    if person.submitted_at and not hand_in and not doubts:
        doubts = [msg("The LMS's sheet has a time of submission, but the hand-in is not among those given.")]
    return files.model_copy(
        update={
            "student": key,
            "name": person.name,
            "group": person.group,
            "ids": person.ids,
            "variant": person.variant,
            "doubt": joined(*doubts) if len(doubts) > 1 else next(iter(doubts), None),
            "submitted_at": person.submitted_at if hand_in else None,
            "late": bool(hand_in and hand_in.late),
        }
    )

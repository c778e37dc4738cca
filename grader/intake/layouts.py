"""A class's files, sorted into hand-ins by the way their names are built."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from grader.intake import limits
from grader.intake.archives import DAMAGE
from grader.intake.cells import SUFFIXES
from grader.intake.clones import CLASS_FOLDER, commit_time, shared_prefix
from grader.intake.files import ARCHIVES, CLOSED_ARCHIVES, WRITE_UPS, Item, has_suffix, portable, stem
from grader.intake.names import tidy
from grader.intake.people import Person
from grader.text import decode

Layout = Literal["plain", "moodle", "canvas", "clones"]

_MOODLE = re.compile(
    r"(?P<folder>(?P<name>.*?)(?:_(?P<id>\d*))?_assignsubmission_(?P<kind>[a-z]+))(?:_(?P<file>.*))?"
)
_CANVAS = re.compile(
    r"(?:(?P<late>LATE_)?anon_(?P<anon>[A-Za-z0-9]{5})|(?P<name>[^\sA-Z]*?)_(?P<later>LATE_|late_)?(?P<id>\d+))"
    r"_(?:\d{3,}_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
)
_ANONYMOUS = ("participant", "участник")
_WORK = (*SUFFIXES, *WRITE_UPS, *ARCHIVES, *CLOSED_ARCHIVES, ".m", ".mlx", ".doc", ".odt")


@dataclass
class HandIn:
    owner: Person
    """As far as the files' names tell."""
    items: list[Item] = field(default_factory=list)
    late: bool = False


@dataclass(frozen=True)
class Sorted:
    layout: Layout
    hand_ins: list[HandIn]
    loose: list[Item]
    """Files that belong to nobody."""


def sort_out(items: list[Item], path: Path, logins: Sequence[str], lab: str) -> Sorted:
    loose = [item for item in items if item.parts == ("_",) and item.refusal]
    items, above = _unwrapped([item for item in items if item.parts != ("_",) or not item.refusal], path)
    files = [item for item in items if len(item.parts) == 1 and not _MOODLE.fullmatch(item.name)]
    canvas = 2 * sum(bool(_CANVAS.fullmatch(item.name)) for item in files) > len(files)
    owners = {item.parts[0] for item in items if item.parts[1:]}
    owners |= {stem(item.name) for item in files if has_suffix(item.name, _WORK)}
    found: dict[tuple[Layout, str], HandIn] = {}
    for item in items:
        placed = _moodle(item) or (_canvas(item) if canvas else None) or _plain(item, owners)
        if placed:
            key, hand_in = placed
            found.setdefault(key, replace(hand_in, items=[])).items += hand_in.items
        else:
            loose.append(item)
    for (kind, _key), hand_in in found.items():
        if kind == "canvas":
            hand_in.items = _without_repeat_marks(hand_in.items)
    hand_ins = list(found.values())
    layout: Layout = next((kind for kind, _key in found if kind != "plain"), "plain")
    root = path.joinpath(*above)
    if layout == "plain" and _are_clones(hand_ins, root):
        prefix = shared_prefix([hand_in.owner.name for hand_in in hand_ins], _name(root), logins, lab)
        for hand_in in hand_ins:
            login = hand_in.owner.name.removeprefix(prefix) or hand_in.owner.name
            hand_in.owner = Person(
                login, ids={"login": login}, submitted_at=commit_time(root / hand_in.owner.name)
            )
        layout = "clones"
    return Sorted(layout, hand_ins, loose)


def _name(path: Path) -> str:
    return portable(stem(path.name) if path.is_file() else path.name)


def _unwrapped(items: list[Item], path: Path) -> tuple[list[Item], tuple[str, ...]]:
    """Without the folders that hold the whole class, as against the folder of its only student."""
    above: tuple[str, ...] = ()
    while items and all(item.parts[1:] and item.parts[0] == items[0].parts[0] for item in items):
        top = items[0].parts[0]
        inside = [item.at(*item.parts[1:]) for item in items]
        if _MOODLE.fullmatch(top) or path.joinpath(*above, top, ".git").exists():
            break
        works = {stem(item.parts[0]): item for item in inside if has_suffix(item.name, SUFFIXES + ARCHIVES)}
        many = len(works) > 1 and (path.is_file() or all(item.parts[1:] for item in works.values()))
        from_lms = all(
            _MOODLE.fullmatch(item.parts[0]) or _CANVAS.fullmatch(item.parts[0]) for item in inside
        )
        wrapper = (
            all(item.parts[2:] and item.parts[1] == inside[0].parts[0] for item in items) and path.is_file()
        )
        if not (many or from_lms or wrapper or top == _name(path) or CLASS_FOLDER.fullmatch(top)):
            break
        items, above = inside, (*above, top)
    return items, above


def _moodle(item: Item) -> tuple[tuple[Layout, str], HandIn] | None:
    found = _MOODLE.fullmatch(item.parts[0])
    if not found:
        return None
    name = tidy(found["name"].replace("_", " "))
    ids = {"moodle_folder": f"{found['folder'].removesuffix(found['kind'])}file"}
    if found["id"]:
        ids["moodle"] = found["id"]
    parts = (*([portable(found["file"])] if found["file"] else []), *item.parts[1:]) or item.parts
    owner = Person("" if name.casefold() in _ANONYMOUS and found["id"] else name, ids=ids)
    return ("moodle", ids["moodle_folder"]), HandIn(owner, [item.at(*parts)])


def _canvas(item: Item) -> tuple[tuple[Layout, str], HandIn] | None:
    found = None if item.parts[1:] else _CANVAS.fullmatch(item.name)
    if not found:
        return None
    owner = (
        Person(f"anon_{found['anon']}")
        if found["anon"]
        else Person(found["name"], ids={"canvas": found["id"]})
    )
    file = item.at(portable(found["file"] or found["text"]))
    return ("canvas", found["anon"] or found["id"]), HandIn(
        owner, [file], bool(found["late"] or found["later"])
    )


def _plain(item: Item, owners: set[str]) -> tuple[tuple[Layout, str], HandIn] | None:
    name = item.parts[0] if item.parts[1:] else stem(item.name)
    if name not in owners and not item.refusal:
        return None
    return ("plain", name), HandIn(Person(tidy(name)), [item.at(*item.parts[1:] or item.parts)])


def _without_repeat_marks(items: list[Item]) -> list[Item]:
    """Canvas adds `-1` to a name that was uploaded before. It goes where the code asks for the bare name."""
    bare: dict[str, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        bare[re.sub(r"-\d+(?=(\.\w+){1,2}$)", "", item.name)].append(index)
    marked = {
        name: found[0] for name, found in bare.items() if len(found) == 1 and items[found[0]].name != name
    }
    if len(items) == 1 or not marked:
        return items
    renamed = list(items)
    code = {index: _text(item) for index, item in enumerate(items) if has_suffix(item.name, SUFFIXES)}
    for name, index in marked.items():
        wanted = (
            rf"{re.escape(name)}|(import|from) +{re.escape(stem(name))}\b"
            if name.endswith(".py")
            else re.escape(name)
        )
        if any(re.search(wanted, text) for other, text in code.items() if other != index):
            renamed[index] = items[index].at(portable(name))
    return renamed


def _are_clones(hand_ins: list[HandIn], root: Path) -> bool:
    cloned = sum((root / hand_in.owner.name / ".git").exists() for hand_in in hand_ins)
    named = CLASS_FOLDER.fullmatch(_name(root))
    prefixed = sum(hand_in.owner.name.startswith(f"{named[1]}-") for hand_in in hand_ins) if named else 0
    return 2 * max(cloned, prefixed) > len(hand_ins)


def _text(item: Item) -> str:
    if item.refusal or item.size > limits.NOTEBOOK_MB << 20:
        return ""
    try:
        with item.open() as file:
            return decode(b"".join(iter(lambda: file.read(1 << 20), b"")))
    except (*DAMAGE, OSError):
        return ""  # Copying it will give the student the reason.

"""One's own file or folder, for the self-check."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _
from grader.intake import limits
from grader.intake.cells import SUFFIXES
from grader.intake.choice import Candidate, Choice, choose
from grader.intake.files import (
    ARCHIVES,
    WRITE_UPS,
    Item,
    disk_item,
    has_suffix,
    is_junk,
    portable,
    stem,
    walk,
)
from grader.intake.limits import Unreadable
from grader.intake.program import read_file
from grader.intake.prose import strings
from grader.intake.shelf import content_hash, described, shelve, within_limits
from grader.submission import Submission

_SHARED_FOLDERS = (
    "downloads",
    "desktop",
    "documents",
    "загрузки",
    "рабочий стол",
    "документы",
    "content",
    "tmp",
)
_REPORT = re.compile(r"report|write-?_?up|отч[её]т|otchet", re.I)
_OWN_FOLDER_FILES = 50


def single(path: Path, lab: str = "") -> Submission:
    """`lab` helps to tell the program from others in a folder."""
    if not path.exists():
        raise GraderError(_("There is no file or folder {path}.", path=path))
    path = path.resolve()
    try:
        found = _folder(path, lab) if path.is_dir() else _file(path, lab)
    except Unreadable as error:
        raise GraderError(str(error.message)) from error
    name = portable(path.name if path.is_dir() else stem(path.name))
    return found.model_copy(update={"student": name, "name": name})


def _folder(folder: Path, lab: str) -> Submission:
    items = list(islice(walk(folder), limits.HAND_IN_FILES + 1))
    if any(has_suffix(item.name, SUFFIXES) for item in items):
        return _in_place(folder, items, lab)
    return _copied(items, lab)


def _file(path: Path, lab: str) -> Submission:
    item = disk_item(path, portable(path.name))
    if not has_suffix(path.name, SUFFIXES):
        return (
            _copied([item], lab) if has_suffix(path.name, ARCHIVES) else _in_place(path.parent, [item], lab)
        )
    try:
        read_file(path)
    except Unreadable:
        return _in_place(path.parent, [item], lab)
    return _in_place(path.parent, belongings(path), lab, entry=item.name)


def belongings(path: Path) -> list[Item]:
    """A program, and the files beside it that go with it."""
    item = disk_item(path, portable(path.name))
    try:
        return [item, *_beside(path, Candidate(item.name, read_file(path)))]
    except (Unreadable, PermissionError):
        return [item]


def _in_place(folder: Path, items: list[Item], lab: str, entry: str | None = None) -> Submission:
    within_limits(items)
    readable = [item for item in items if not item.refusal]
    if not all((folder / item.name).exists() for item in readable):
        return _copied(items, lab, entry)  # Some name had to be made portable.
    hashes = {item.name: content_hash(item) for item in readable}
    choice = Choice(entry=entry) if entry else choose(folder, sorted(hashes), lab)
    return described(folder, hashes, choice, [item.refusal for item in items if item.refusal])


def _copied(items: list[Item], lab: str, entry: str | None = None) -> Submission:
    work = Path(tempfile.mkdtemp(prefix="grader-"))
    atexit.register(shutil.rmtree, work, ignore_errors=True)
    found = shelve(items, work, lab)
    return found.model_copy(update=dict(Choice(entry=entry))) if entry in found.files else found


def _beside(path: Path, program: Candidate) -> Iterator[Item]:
    """All of a folder that is the work's own, as the batch takes it; of any other, what the code names."""
    folder = path.parent
    beside = sorted(other for other in folder.iterdir() if other != path and not is_junk(other.name))
    parts = _with_modules(program, beside)
    used = {other for other in beside if any(_imports(part, other) for part in parts)}
    others = {stem(p.name) for p in beside if has_suffix(p.name, SUFFIXES) and p not in used} - {
        stem(path.name)
    }
    shared = folder in (Path.home(), folder.parent, Path(tempfile.gettempdir()).resolve())
    shared = shared or folder.name.casefold() in _SHARED_FOLDERS
    if not (shared or others or len(beside) > _OWN_FOLDER_FILES):
        everything = list(islice(walk(folder, without=path), limits.HAND_IN_FILES + 1))
        # Programs in folders beside it are other people's, as in a class's folder.
        strangers = any(
            has_suffix(i.name, SUFFIXES) and i.parts[1:] and folder / i.parts[0] not in used
            for i in everything
        )
        with suppress(Unreadable):
            within_limits(everything)
            if not strangers:
                yield from (item for item in everything if not item.refusal)
                return
    texts = {text for part in parts for text in strings(part.text, part.program.language)}
    patterns = {pattern for text in texts if len(text) < 300 for pattern in _patterns(text)}
    for other in beside:
        name = portable(other.name)
        named = any(fnmatchcase(name.casefold(), pattern) for pattern in patterns)
        own = stem(other.name) == stem(path.name) and not has_suffix(name, SUFFIXES + ARCHIVES)
        report = (
            has_suffix(name, WRITE_UPS)
            and stem(other.name) not in others
            and (not shared or _REPORT.search(name))
        )
        if other.is_symlink() or not (named or own or report or other in used):
            continue
        items = walk(other, (name,)) if other.is_dir() else [disk_item(other, name)]
        yield from (item for item in islice(items, limits.HAND_IN_FILES + 1) if not item.refusal)


def _imports(program: Candidate, path: Path) -> bool:
    if path.is_dir():
        return path.name in program.modules
    return has_suffix(path.name, SUFFIXES) and program.uses(path.name)


def _with_modules(program: Candidate, beside: list[Path]) -> list[Candidate]:
    parts, left = [program], set(beside)
    for part in parts:
        for path in sorted(path for path in left if _imports(part, path)):
            left.remove(path)
            for module in islice(path.rglob("*.py"), 200) if path.is_dir() else [path]:
                with suppress(Unreadable):
                    parts.append(Candidate(module.name, read_file(module)))
    return parts


def _patterns(text: str) -> Iterator[str]:
    """What a string may name beside the program: any part of a path, with its placeholders left open."""
    for part in re.split(r"[/\\]+", text.casefold()):
        pattern = re.sub(r"\{[^}]*\}|%\d*[ds]|\*+", "*", part.replace("[", "[[]"))
        pattern = f"*{pattern}" if re.fullmatch(r"\.(png|jpe?g|bmp)", pattern) else pattern
        if re.search(r"\w", pattern) and pattern.count("*") < 4:
            yield pattern

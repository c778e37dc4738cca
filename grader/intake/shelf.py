"""Copies of hand-ins, each in a folder named by its content, so that earlier attempts' files stay valid."""

import hashlib
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from grader.base import digest
from grader.intake import limits
from grader.intake.archives import DAMAGE, Archives, damaged, too_big
from grader.intake.cells import SUFFIXES
from grader.intake.choice import Choice, choose, unopened
from grader.intake.files import ARCHIVES, WRITE_UPS, Item, has_suffix, replace_file, stem
from grader.intake.limits import Unreadable
from grader.message import Message, joined, msg
from grader.submission import Submission

_RULES = 2
"""Raised whenever the same files would be read differently, so that nothing stale is remembered."""


def shelve(items: Sequence[Item], work: Path, lab: str, owner: str = "") -> Submission:
    """A hand-in's files and program, with no student yet. One that was seen before is not read again."""
    listing = repr([(item.parts, item.size, item.stamp, item.refusal) for item in items])
    memo = work / "seen" / f"{digest(_RULES, lab, owner, listing)}.json"
    with suppress(OSError, ValidationError):
        known = Submission.model_validate_json(memo.read_bytes())
        if (work / known.digest).is_dir():
            return known.model_copy(update={"folder": work / known.digest})
    memo.parent.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=work, prefix=".new-") as scratch,
        Archives(megabytes=limits.HAND_IN_MB, entries=limits.ARCHIVE_ENTRIES) as archives,
    ):
        copy = Path(scratch, "files")
        copy.mkdir()
        try:
            hashes, refusals = _copy(_unpacked(items, archives), copy)
        except Unreadable as error:
            return refused(work, error.message, listing)
        found = described(copy, hashes, choose(copy, sorted(hashes), lab), refusals)
        # It is there already if an identical hand-in, or another grader, came first.
        try:
            copy.rename(work / found.digest)
        except OSError:
            if not (work / found.digest).is_dir():
                raise
    replace_file(memo, found.model_copy(update={"folder": None}).model_dump_json().encode())
    return found.model_copy(update={"folder": work / found.digest})


def refused(work: Path, problem: Message, listing: str) -> Submission:
    empty = work / digest()
    empty.mkdir(exist_ok=True)
    return Submission(student="", folder=empty, digest=digest(listing), **dict(unopened(problem)))


def described(
    folder: Path, hashes: dict[str, str], choice: Choice, refusals: Sequence[Message]
) -> Submission:
    if refusals:
        reason = joined(*refusals[:3])
        choice = (
            choice.model_copy(update={"doubt": joined(choice.doubt, reason)})
            if choice.entry
            else unopened(reason)
        )
    files = tuple(sorted(hashes))
    return Submission(
        student="",
        folder=folder,
        files=files,
        write_ups=tuple(name for name in files if has_suffix(name, WRITE_UPS)),
        digest=digest(*(part for name in files for part in (name, hashes[name]))),
        **dict(choice),
    )


def within_limits(items: Sequence[Item]) -> None:
    if len(items) > limits.HAND_IN_FILES or sum(item.size for item in items) > limits.HAND_IN_MB << 20:
        raise Unreadable(too_big())


def content_hash(item: Item, copy: IO[bytes] | None = None) -> str:
    total = hashlib.sha256()
    try:
        source = item.open()
    except OSError as error:
        raise Unreadable(
            msg("Cannot read {file}: {reason}.", file=item.name, reason=error.strerror or "")
        ) from error
    with source:
        while chunk := source.read(1 << 20):
            total.update(chunk)
            if copy:
                copy.write(chunk)
    return total.hexdigest()


def _unpacked(items: Sequence[Item], archives: Archives) -> Sequence[Item]:
    """Archives are opened only in search of a program: one that lies beside the code is the code's data."""
    for _depth in range(limits.ARCHIVE_DEPTH):
        within_limits(items)
        packed = [item for item in items if has_suffix(item.name, ARCHIVES) and not item.refusal]
        if not packed or any(has_suffix(item.name, SUFFIXES) for item in items):
            break
        items = [item for item in items if not has_suffix(item.name, ARCHIVES) or item.refusal]
        for archive in packed:
            place = archive.parts[:-1] + ((f"{stem(archive.name)}_",) if len(packed) > 1 else ())
            items += [item.at(*place, *item.parts) for item in archives.items(archive)]
    within_limits(items)
    return items


def _copy(items: Iterable[Item], folder: Path) -> tuple[dict[str, str], list[Message]]:
    hashes: dict[str, str] = {}
    refusals: list[Message] = []
    for item in items:
        if item.refusal:
            refusals.append(item.refusal)
            continue
        path = folder.joinpath(*item.parts)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            copy = path.open("xb")
        except OSError as error:
            if error.errno in limits.DISK_FAULTS:
                raise
            refusals.append(
                msg("The name {file} is too long or taken twice, so it was left out.", file=item.name[:200])
            )
            continue
        try:
            with copy:
                hashes[item.name] = content_hash(item, copy)
        except (*DAMAGE, Unreadable) as error:
            path.unlink()
            refusals.append(error.message if isinstance(error, Unreadable) else damaged(item.name))
    return hashes, refusals

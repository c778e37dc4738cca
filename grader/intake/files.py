"""The files of a folder or an archive as one flat list, without the junk."""

import os
import re
import stat
import unicodedata
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Self

from grader.intake import limits
from grader.message import Message, msg

WRITE_UPS = (".docx", ".pdf")
ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
CLOSED_ARCHIVES = (".rar", ".7z")

_JUNK = {
    "__macosx",
    "__pycache__",
    "venv",
    "site-packages",
    "node_modules",
    "renv",
    "thumbs.db",
    "desktop.ini",
}
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_VENV = {"pyvenv.cfg", "cachedir.tag", "bin", "scripts", "lib", "lib64", "include", "share", "etc", "man"}
_NOT_PORTABLE = re.compile(r'[\x00-\x1f\x7f<>:"|?*\\\ud800-\udfff]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d) *(\.|$)", re.I)
_NAME_BYTES = 240


@dataclass(frozen=True, slots=True)
class Item:
    parts: tuple[str, ...]
    """A path that is safe to create on every system."""
    size: int
    stamp: str
    """Changes whenever the content does."""
    open: Callable[[], IO[bytes]]
    refusal: Message | None = None
    """Why it must not be opened."""

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def at(self, *parts: str) -> Self:
        return replace(self, parts=parts)


def is_junk(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def of_environment(name: str, mark: str) -> bool:
    """For a name beside `mark`. `python -m venv .` makes an environment of the work's own folder."""
    return mark == "conda-meta" or name.lower() in _VENV


def has_suffix(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes)


def stem(name: str) -> str:
    return re.sub(r"(\.tar)?\.[A-Za-z0-9]{1,5}$", "", name.rpartition("/")[2], flags=re.I) or name


def portable(part: str) -> str:
    """One part of a path, as Linux, macOS and Windows all accept it."""
    part = _NOT_PORTABLE.sub("_", unicodedata.normalize("NFC", part))
    if len(part.encode()) > _NAME_BYTES:
        part = part.encode()[: _NAME_BYTES - 80].decode(errors="ignore") + part[-20:]
    return f"_{part}" if _DEVICE.match(part) else part


def link_refusal(name: str) -> Message:
    return msg("{file} is a link or a device, so it was left out. Hand in the file itself.", file=name)


def disk_item(path: Path, *parts: str) -> Item:
    found = path.lstat()
    stamp = f"{found.st_mtime_ns} {found.st_ctime_ns} {found.st_ino}"
    refusal = None if stat.S_ISREG(found.st_mode) else link_refusal(portable(path.name))
    return Item(parts, found.st_size, stamp, lambda: path.open("rb"), refusal)


def walk(folder: Path, above: tuple[str, ...] = (), *, without: Path | None = None) -> Iterator[Item]:
    """The files under `folder`. Links are never followed, and junk is never entered."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        reason = msg("Cannot read {file}: {reason}.", file=portable(folder.name), reason=error.strerror or "")
        yield Item((*above, "_"), 0, "", lambda: folder.open("rb"), reason)
        return
    marks = [entry.name for entry in entries if entry.name in ENVIRONMENT_MARKS]
    for entry in entries:
        path, parts = folder / entry.name, (*above, portable(entry.name))
        if is_junk(entry.name) or path == without or any(of_environment(entry.name, m) for m in marks):
            continue
        if not entry.is_dir(follow_symlinks=False):
            yield disk_item(path, *parts)
        elif len(parts) < limits.PATH_DEPTH:
            yield from walk(path, parts, without=without)


def replace_file(path: Path, data: bytes) -> None:
    """Write all or nothing, whoever else is writing."""
    new = path.with_name(f".{uuid.uuid4().hex}")
    new.write_bytes(data)
    new.replace(path)

"""Zip and tar archives as lists of items. Nothing is written under a name that an archive gives."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from typing import IO, Any, cast

from grader.intake import limits
from grader.intake.files import ENVIRONMENT_MARKS, Item, is_junk, link_refusal, of_environment, portable
from grader.intake.limits import Unreadable
from grader.message import Message, msg

DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, gzip.BadGzipFile),
    *(EOFError, ValueError, NotImplementedError, RecursionError, OverflowError),
)
"""What the standard library raises on a damaged archive."""

_COMPRESSED: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_ODD = re.compile(
    r"[^ -~А-яЁё№«»–—À-ÖØ-öø-ÿ]|[A-Za-z](?=[А-яЁё])|[А-яЁё](?=[A-Za-z])|[а-яё](?=[А-ЯЁ])|[À-ÿ]{2}"
)


def damaged(name: str) -> Message:
    return msg("{file} is damaged or cut short. Pack the work into a new zip archive.", file=name)


def too_big() -> Message:
    return msg(
        "The hand-in is over the limit of {mb} MB or {files} files, counted unpacked. "
        "Leave out the course's data and saved models.",
        mb=limits.HAND_IN_MB,
        files=limits.HAND_IN_FILES,
    )


class Archives(ExitStack):
    """Opens archives, whose items can be read until it is closed, within one allowance of scratch space."""

    def __init__(self, *, megabytes: int, entries: int) -> None:
        super().__init__()
        self._room = megabytes << 20
        self._entries = entries

    def items(self, archive: Item, *, seekable: bool = False) -> list[Item]:
        name = archive.parts[-1]
        try:
            file = self.enter_context(archive.open())
            file = file if seekable else self._copy(file)
            magic = file.read(262)
            file.seek(0)
            opener = next((how for start, how in _COMPRESSED.items() if magic.startswith(start)), None)
            plain = self._copy(opener(file)) if opener else file
            tar = bool(opener) or magic[257:] == b"ustar"
            sizes = range(1 << 16) if tar else range(-1, max(1 << 22, 200 * self._entries))
            guard = _Listing(plain, sizes, seconds=10 + self._entries / 10_000)
            guarded = cast("IO[bytes]", guard)
            found = list(islice(_tar(guarded, archive.stamp) if tar else _zip(guarded), self._entries + 1))
            guard.done = True
        except (*DAMAGE, OSError) as error:
            if isinstance(error, OSError) and error.errno in limits.DISK_FAULTS:
                raise
            raise Unreadable(damaged(name)) from error
        self._entries -= len(found)
        if self._entries < 0:
            raise Unreadable(too_big())
        return _without_junk(item for item in found if item)

    def _copy(self, source: IO[bytes]) -> IO[bytes]:
        copy = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        while chunk := source.read(1 << 20):
            self._room -= len(chunk)
            if self._room < 0:
                raise Unreadable(too_big())
            copy.write(chunk)
        copy.seek(0)
        return copy


class _Listing:
    """An archive's file, with the work of listing it bounded.

    zipfile and tarfile load a directory or a header in one read, of whatever length the archive states,
    and older versions of tarfile parse a header in quadratic time.
    """

    def __init__(self, file: IO[bytes], sizes: range, seconds: float) -> None:
        self._file, self._sizes, self._deadline = file, sizes, time.thread_time() + seconds
        self.done = False

    def read(self, size: int = -1) -> bytes:
        if not self.done and (size not in self._sizes or time.thread_time() > self._deadline):
            raise Unreadable(too_big())
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def member(
    name: str, size: int, stamp: str, opener: Callable[[], Any], refusal: Message | None = None
) -> Item:
    """An entry under a safe name. One that points outside is refused, and stays in the folder it began in."""
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name) or not 0 < len(parts) <= limits.PATH_DEPTH:
        shown = name[:200].encode(errors="replace").decode()
        refusal = msg(
            "The path {file} leads outside the hand-in or too deep, so it was left out.", file=shown
        )
        inside = parts[: parts.index("..")] if ".." in parts else parts[:-1]
        parts = [*inside[: limits.PATH_DEPTH - 1], "_"]
    return Item(tuple(map(portable, parts)), 0 if refusal else max(size, 0), stamp, opener, refusal)


def legacy_code_page(names: Iterable[bytes]) -> str:
    """An archive does not say in which code page Windows wrote its names: take the one that spells words."""
    text = b"/".join(names)
    return min(("cp866", "cp1251", "cp437"), key=lambda page: len(_ODD.findall(text.decode(page, "replace"))))


def _decoded(names: list[str | bytes]) -> list[str]:
    for index, name in enumerate(names):
        with suppress(UnicodeDecodeError):  # macOS and Linux write UTF-8 without marking it.
            names[index] = name.decode() if isinstance(name, bytes) else name
    page = legacy_code_page(name for name in names if isinstance(name, bytes))
    return [name.decode(page, "replace") if isinstance(name, bytes) else name for name in names]


def _zip(file: IO[bytes]) -> Iterator[Item | None]:
    archive = zipfile.ZipFile(file)
    infos = archive.infolist()
    spelt = [i.flag_bits & 0x800 or i.filename != i.orig_filename.replace("\\", "/") for i in infos]
    names = [i.filename if sure else i.filename.encode("cp437") for i, sure in zip(infos, spelt, strict=True)]
    for info, name in zip(infos, _decoded(names), strict=True):
        stamp = f"{info.CRC} {info.compress_size}"
        opener = partial(archive.open, info)
        folder = name.endswith(("/", "\\"))
        yield None if folder else member(name, info.file_size, stamp, opener, _zip_refusal(info, name))


def _zip_refusal(info: zipfile.ZipInfo, name: str) -> Message | None:
    name = portable(name.rpartition("/")[2])
    if stat.S_ISLNK(info.external_attr >> 16):
        return link_refusal(name)
    if info.flag_bits & 1:
        return msg("{file} is locked with a password. Pack the work again without one.", file=name)
    # zipfile cannot bound what the other methods unpack in one step.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return msg("{file} is packed by an unusual method. Pack the work as an ordinary zip.", file=name)
    if info.file_size > max(limits.NOTEBOOK_MB << 20, limits.PACKING_RATIO * info.compress_size):
        return msg(
            "{file} would unpack to {mb} MB, over {ratio} times its packed size, so it was left out.",
            file=name,
            mb=info.file_size >> 20,
            ratio=limits.PACKING_RATIO,
        )
    return None


def _tar(file: IO[bytes], stamp: str) -> Iterator[Item | None]:
    archive = tarfile.open(fileobj=file, mode="r:", encoding="utf-8")  # noqa: SIM115
    for info in archive:
        if info.size < 0:
            raise tarfile.ReadError("negative size")
        [name] = _decoded([info.name.encode(errors="surrogateescape")])
        refusal = None if info.isreg() else link_refusal(portable(name.rpartition("/")[2]))
        opener = partial(archive.extractfile, info)
        yield None if info.isdir() else member(name, info.size, f"{stamp} {info.offset}", opener, refusal)
    if file.seek(0, io.SEEK_END) < archive.offset:
        raise EOFError


def _without_junk(items: Iterable[Item]) -> list[Item]:
    kept = [item for item in items if not any(map(is_junk, item.parts))]
    environments = {
        item.parts[:depth]: part
        for item in kept
        for depth, part in enumerate(item.parts)
        if part in ENVIRONMENT_MARKS
    }
    depths = {len(folder) for folder in environments}

    def installed(parts: tuple[str, ...]) -> bool:
        marks = ((depth, environments.get(parts[:depth])) for depth in depths if depth < len(parts))
        return any(mark and of_environment(parts[depth], mark) for depth, mark in marks)

    return [item for item in kept if not installed(item.parts)]

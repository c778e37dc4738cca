"""Where a path that was written for another computer leads in this job.

These functions run inside patched `open` and `os.stat`, so they use the originals and no pathlib.
"""
# ruff: noqa: PTH100, PTH102, PTH109, PTH111, PTH113, PTH116, PTH118, PTH120

import os
import re
import sys
import tempfile
import unicodedata
from functools import cached_property
from os import mkdir, scandir, stat
from pathlib import Path
from urllib.parse import unquote, urlsplit

Key = tuple[str, ...]

_URL = re.compile(r"(https?|ftp)://", re.IGNORECASE)
_DISK = re.compile(r"[A-Za-z]:")
_DRIVE_ROOT = re.compile(r"(g?drive(/my ?drive(/colab notebooks)?)?)?")
_SYSTEM = ("/dev", "/proc", "/sys", "/etc", "/usr", "/lib", "/System", "/Library")
_SETTINGS = ("MPLCONFIGDIR", "KERAS_HOME", "IPYTHONDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "SYSTEMROOT")


def exists(path: str) -> bool:
    try:
        stat(path)
    except (OSError, ValueError):
        return False
    return True


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


def _within(path: str, folder: str) -> bool:
    return (os.path.normcase(path) + os.sep).startswith(os.path.normcase(folder) + os.sep)


def _parts(text: str) -> list[str]:
    text = unquote(urlsplit(text).path) if is_url(text) else text
    return [part.replace(":", "") for part in re.split(r"[\\/]", text) if part not in ("", ".", "..")]


def _key(parts: list[str]) -> Key:
    """Windows ignores case, and macOS spells й in two characters."""
    return tuple(unicodedata.normalize("NFC", part).casefold() for part in parts)


def _tree(root: str) -> dict[Key, os.DirEntry[str]]:
    """Everything under `root`, shallow before deep."""
    found = {}
    queue: list[tuple[Key, str]] = [((), root)]
    for above, folder in queue:
        with scandir(folder) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                found[key := above + _key([entry.name])] = entry
                if entry.is_dir(follow_symlinks=False):
                    queue.append((key, entry.path))
    return found


class Places:
    """The job's folders. The working directory at the start stands for Colab's `/content`."""

    def settle(self, data: Path | None, home: Path, main_files: tuple[str, ...]) -> None:
        self._main_files = main_files
        self.data = os.path.abspath(data) if data else ""
        self.home = os.path.realpath(home)
        self.start = os.getcwd() if _within(os.getcwd(), self.home) else self.home
        self._writable = (self.home, os.path.abspath(home), tempfile.gettempdir())
        packages = [entry for entry in sys.path if entry.endswith("-packages")]
        settings = filter(None, map(os.environ.get, _SETTINGS))
        ours = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[2]), *_SYSTEM, *packages, *settings)
        self._libraries = (
            *(os.path.join(folder, "") for folder in ours if not _within(self.home, folder)),
            *(os.path.expanduser(f"~{os.sep}.{name}") for name in ("cache", "config", "keras", "matplotlib")),
            os.devnull,
        )
        self._made: set[str] = set()
        self._invented: set[str] = set()
        self.opened: set[str] = set()
        """The course's files and folders that the code has asked for."""

    def reading(self, path: str) -> str:
        """The course's file of that name, else what is there, else the hand-in's of that name."""
        if not path or (exists(path) if self.is_served(path) else path.startswith(self._libraries)):
            self.opened.update(_parts(path.removeprefix(self.data))[:1] if self.is_served(path) else ())
            return path
        here, key = self._here(path), _key(_parts(path))
        if here not in self._made and (served := self.course(key)):
            return served
        if exists(here) and here not in self._invented:
            return self._spelt(path, here)
        if exists(path):
            return path
        if self._is_drive_root(here):
            return self.start
        return self._handed_in(key) or (here if exists(here) else path)

    def listing(self, path: str) -> str:
        """As `reading`. The hand-in's files stand for a Drive folder, and the lab's for Kaggle's input."""
        found = self.reading(path)
        if exists(found) or not self._is_remote(path):
            return found
        if any(not key[-1].endswith((".ipynb", ".py")) for key in self._own):
            return self.start
        return self.data if self.data and "input" in _parts(path)[:2] else found

    def writing(self, path: str, *, own: bool = True) -> str:
        """A place inside the job, with its folders made. What is not `own` stays behind the course's copy."""
        if not path or (path.startswith(self._libraries) and not self.is_served(path)):
            return path
        here = self._here(path)
        self._make_folder(os.path.dirname(here), invented=self._is_remote(path))
        if own:
            self._made.add(here)
        return self._spelt(path, here)

    def changing(self, path: str) -> str:
        """Where something to delete or rename is: never found by name, and never outside the job."""
        if path.startswith(self._libraries) and not self.is_served(path):
            return path
        return self._spelt(path, self._here(path))

    def is_served(self, path: str) -> bool:
        return bool(self.data) and _within(path, self.data)

    def download(self, url: str) -> str | None:
        key = _key(_parts(url))
        found = self.course(key) or self._handed_in(key)
        return found if found and os.path.isfile(found) else None

    def own_copy(self, path: str) -> str | None:
        """The hand-in's file of that name, even where the course's shadows it."""
        return self._handed_in(_key(_parts(path)))

    def served(self, name: str) -> str | None:
        entry = self._course.get(_key([name]))
        return entry.path if entry else None

    def primary(self) -> list[str]:
        """The main file or folder of each of the lab's data sets."""
        return [os.path.join(self.data, name) for name in self._main_files]

    def course(self, key: Key) -> str | None:
        if key and key[-1].endswith("-ubyte.gz"):
            # MNIST and Fashion-MNIST publish the same four names.
            fashion = any("fashion" in part for part in key) or ("mnist",) not in self._course
            plain = "mnist" in key and not any("fashion" in part for part in key)
            entry = self._course.get(("fashion-mnist" if fashion and not plain else "mnist", key[-1]))
            return entry.path if entry else None
        for start in range(len(key)):
            if (entry := self._course.get(key[start:])) and not self._has_own_folder(key[start]):
                self.opened.add(self._course[key[start : start + 1]].name)
                return entry.path
        return None

    def _has_own_folder(self, name: str) -> bool:
        """A student's own `photos` is theirs; one that shares a file's name with ours is a copy of ours."""
        return self._course[(name,)].is_dir() and (name,) in self._own and name not in self._copied

    @cached_property
    def _copied(self) -> set[str]:
        return {key[0] for key, entry in self._course.items() if entry.is_file() and key[-1:] in self._own}

    @cached_property
    def _course(self) -> dict[Key, os.DirEntry[str]]:
        return _tree(self.data) if self.data else {}

    @cached_property
    def _own(self) -> dict[Key, str]:
        """The hand-in's files and folders, by every tail of their paths."""
        found: dict[Key, str] = {}
        for key, entry in _tree(self.home).items():
            for start in range(len(key) if entry.path not in self._invented else 0):
                found.setdefault(key[start:], entry.path)
        return found

    def _handed_in(self, key: Key) -> str | None:
        for start in range(len(key)):
            if key[start:] in self._own:
                return self._own[key[start:]]
            if key[start:-1] in self._own:
                return None  # Its folder is here without it: dogs/1.jpg is not cats/1.jpg.
        return None

    def _here(self, path: str) -> str:
        """The path itself if it lies in the job's folders, else its image under the working directory."""
        if os.sep == "/" and "\\" in path and not _DISK.match(path):
            path = path.replace("\\", "/")
        if os.sep != "/" or not _DISK.match(path):
            whole = os.path.abspath(path)
            if any(_within(whole, folder) for folder in self._writable) and not self.is_served(whole):
                return whole
        parts = _parts(path)
        return os.path.join(self.start, *(parts[1:] if parts[:1] == ["content"] else parts))

    @staticmethod
    def _spelt(path: str, here: str) -> str:
        """Errors and listings should show a path as the student wrote it."""
        return path if os.path.abspath(path) == here else here

    def _is_drive_root(self, here: str) -> bool:
        rest = "/".join(_key(_parts(here.removeprefix(self.start))))
        return _within(here, self.start) and bool(_DRIVE_ROOT.fullmatch(rest))

    def _is_remote(self, path: str) -> bool:
        """On Drive or the student's disk, where things lay before the program ran."""
        parts = _parts(path)
        if "drive" in parts[:2] or "gdrive" in parts[:2]:
            return True
        return parts[:1] != ["content"] and self._here(path) != os.path.abspath(path.replace("\\", os.sep))

    def _make_folder(self, folder: str, *, invented: bool) -> None:
        if not exists(folder):
            self._make_folder(os.path.dirname(folder), invented=invented)
            mkdir(folder)
            (self._invented if invented else self._made).add(folder)


places = Places()

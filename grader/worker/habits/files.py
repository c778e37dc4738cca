"""The standard library's file functions, on which nearly every reader and writer is built."""
# ruff: noqa: PTH100, PTH110, PTH112, PTH118, PTH119, PTH121, PTH123, PTH208

import fnmatch
import os
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import wrapt

from grader.worker.habits.patching import Wrapper, as_text, redirect, redirected, wrap
from grader.worker.habits.paths import exists, places


def install() -> None:
    # The last three took their own reference to `open` when they were imported.
    for module, name in (
        ("builtins", "open"),
        ("io", "open"),
        ("IPython.core.interactiveshell", "io_open"),
        ("tarfile", "bltn_open"),
        ("bz2", "_builtin_open"),
    ):
        wrap(module, name, _open)
    wrap("os", "open", _open_descriptor)
    for name in ("stat", "lstat", "access", "listxattr"):
        redirect("os", name, places.reading)
    if os.name == "nt":  # Elsewhere these call `os.stat`.
        for name in ("exists", "lexists", "isfile", "isdir"):
            redirect("ntpath", name, places.reading)
    for name in ("listdir", "scandir"):
        redirect("os", name, places.listing)
    redirect("os", "mkdir", places.writing)
    redirect("os", "makedirs", places.writing, "name")
    for name in ("chmod", "utime", "setxattr", "rmdir"):
        redirect("os", name, places.changing)
    redirect("os", "chdir", _working_folder)
    for module, name in (("os", "remove"), ("os", "unlink"), ("shutil", "rmtree")):
        wrap(module, name, _remove)
    for name in ("rename", "replace"):
        wrap("os", name, _rename)
    wrap("shutil", "copyfile", _copy_file)
    wrap("glob", "iglob", _glob)
    for name in ("glob", "rglob"):
        wrapt.wrap_function_wrapper(Path, name, _path_glob)


def for_mode(path: Any, mode: str) -> Any:
    if not set(mode) & set("wax+"):
        return redirected(path, places.reading)
    # Plain "wb" is how archives are unpacked and files copied: such a file may be the full data set.
    return redirected(path, partial(places.writing, own=mode != "wb"))


def _open(wrapped: Wrapper, /, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    return wrapped(for_mode(file, mode), mode, *args, **kwargs)


def _open_descriptor(wrapped: Wrapper, /, path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("dir_fd") is None:
        path = for_mode(path, "w" if flags & (os.O_WRONLY | os.O_RDWR) else "r")
    return wrapped(path, flags, *args, **kwargs)


def _working_folder(path: str) -> str:
    found = places.reading(path)
    return found if exists(found) else places.start


def _remove(wrapped: Wrapper, /, path: Any, *args: Any, **kwargs: Any) -> None:
    text = as_text(path)
    if text is None or kwargs.get("dir_fd") is not None:
        wrapped(path, *args, **kwargs)
    # What was only found by its name seems to be there, so removing it succeeds, and does nothing.
    elif exists(here := places.changing(text)) or not exists(places.reading(text)):
        wrapped(here, *args, **kwargs)


def _rename(wrapped: Wrapper, /, src: Any, dst: Any, **kwargs: Any) -> None:
    source, target = as_text(src), as_text(dst)
    if source is None or target is None or any(value is not None for value in kwargs.values()):
        wrapped(src, dst, **kwargs)
    elif not exists(here := places.changing(source)) or places.is_served(places.reading(source)):
        copy(source, target)
    else:
        wrapped(here, places.writing(target, own=False))


def _copy_file(wrapped: Wrapper, /, src: Any, dst: Any, **kwargs: Any) -> Any:
    """Copying from Drive to the working folder is no error, though both names lead to one file here."""
    source, target = as_text(src), as_text(dst)
    if source and target and os.path.exists(target) and os.path.samefile(source, target):
        copy(source, target)
        return dst
    return wrapped(src, dst, **kwargs)


def copy(source: str, target: str) -> None:
    """A file or a folder."""
    if not os.path.isdir(source):
        if os.path.abspath(places.reading(source)) != os.path.abspath(places.changing(target)):
            with open(source, "rb") as original, open(target, "wb") as file:
                shutil.copyfileobj(original, file)
        return
    for name in os.listdir(source):
        copy(os.path.join(source, name), os.path.join(target, name))


def _glob(wrapped: Wrapper, /, pathname: Any, **kwargs: Any) -> Iterator[Any]:
    pattern = as_text(pathname)
    if pattern is None:
        return iter(list(wrapped(pathname, **kwargs)))
    pattern = pattern.replace("\\", os.sep)
    found = list(wrapped(pattern, **kwargs))
    wanted = os.path.basename(pattern)
    if found or not wanted.strip("*."):
        return iter(found)
    return (path for path in places.primary() if fnmatch.fnmatch(os.path.basename(path), wanted))


def _path_glob(wrapped: Wrapper, folder: Path, args: Any, kwargs: Any) -> Any:
    """From Python 3.13 on, pathlib keeps its own reference to `os.scandir`."""
    found = Path(places.listing(str(folder)))
    return wrapped(*args, **kwargs) if found == folder else getattr(found, wrapped.__name__)(*args, **kwargs)

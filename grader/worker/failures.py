"""A student's exception, told briefly and without the sandbox's own paths."""

import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from grader.evidence import CellError
from grader.worker.protocol import shortened

FRAMES = 8
STAND_INS = str(Path(__file__).with_name("habits"))
"""A module from here imitates a part of a library that is not installed."""


def describe(error: BaseException, home: Path, cells: Mapping[str, str]) -> CellError:
    """`cells` gives a readable name for each file name under which a notebook's cell was compiled."""
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = ""
    where = stack(traceback.extract_tb(error.__traceback__), home, cells)
    last = _renamed("".join(traceback.format_exception_only(error)), home, cells)
    return CellError(
        name="MemoryError" if isinstance(error, MemoryError) else type(error).__name__,
        text=_printable(_renamed(text, home, cells), 2000),
        traceback=_printable(where + last, 8000),
        missing_library=missing_library(error, home),
    )


def stack(frames: Sequence[traceback.FrameSummary], home: Path, cells: Mapping[str, str]) -> str:
    """The student's own frames: those of the libraries and of the worker help nobody."""
    own = [frame for frame in frames if frame.filename in cells or frame.filename.startswith(str(home))]
    return _printable(_renamed("".join(traceback.format_list(own[-FRAMES:])), home, cells), 6000)


def missing_library(error: BaseException, home: Path) -> str:
    """The module that the teacher would have to install, if that is what `error` is about."""
    # Libraries wrap the failed import of an optional dependency in advice of their own.
    if isinstance(error, ImportError) and not isinstance(error, ModuleNotFoundError):
        error = error.__cause__ or error.__context__ or error
    if not isinstance(error, ModuleNotFoundError) or not isinstance(error.name, str):
        return ""
    top, _, rest = error.name.partition(".")
    if not top.isidentifier() or any(home.rglob(f"{top}.py")) or any(home.rglob(f"{top}/*.py")):
        return ""
    spec = getattr(sys.modules[top], "__spec__", None) if top in sys.modules else find_spec(top)
    if (spec is None and sys.modules.get(top) is None) or (spec and str(spec.origin).startswith(STAND_INS)):
        return top
    # A namespace such as `google` is shared by many libraries.
    namespace = spec is not None and spec.origin is None and rest and "." not in rest
    return error.name if namespace else ""


def _renamed(text: str, home: Path, cells: Mapping[str, str]) -> str:
    for file, name in cells.items():
        text = text.replace(file, name)
    return text.replace(f"{home}{os.sep}", "")


def _printable(text: str, most: int) -> str:
    return shortened(text, most).encode("utf-8", "replace").decode()

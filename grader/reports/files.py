"""Writing a report so that a reader never sees half of it."""

import os
import threading
from collections.abc import Iterable
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _


def write_text(path: Path, parts: str | Iterable[str]) -> None:
    partial = path.with_name(f".{os.getpid()}-{threading.get_ident()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines([parts] if isinstance(parts, str) else parts)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise GraderError(
            _(
                "Cannot write {path}: {reason}. Close it if it is open, or choose another place.",
                path=path,
                reason=error.strerror,
            )
        ) from error

"""Writing a report so that a reader never sees half of it."""

import uuid
from collections.abc import Iterable
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _


def write_bytes(path: Path, parts: bytes | Iterable[bytes]) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.writelines([parts] if isinstance(parts, bytes) else parts)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        text = _("Cannot write {path}: {reason}. Close it if it is open, or choose another place.")
        raise GraderError(text.format(path=path, reason=error.strerror)) from error


def write_text(path: Path, parts: str | Iterable[str]) -> None:
    write_bytes(
        path, (part.encode("utf-8", "replace") for part in ([parts] if isinstance(parts, str) else parts))
    )

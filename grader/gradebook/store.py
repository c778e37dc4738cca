"""The cache of each step's product. Losing an entry costs only the time to make it again."""

import uuid
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from grader.base import digest
from grader.errors import GraderError
from grader.i18n import _

M = TypeVar("M", bound=BaseModel)


class Store:
    """One JSON file per model type and key. Threads and processes may share a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, kind: type[M], key: str) -> M | None:
        """`None` also for an entry that is damaged, or that no longer fits `kind`."""
        try:
            return kind.model_validate_json(self._path(kind, key).read_bytes())
        except (OSError, ValueError):
            return None

    def put(self, key: str, model: BaseModel) -> None:
        path = self._path(type(model), key)
        draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(model.model_dump_json().encode("utf-8"))
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            # Windows cannot replace a file that is being read; the entry there was made from the same key.
            if not (isinstance(error, PermissionError) and path.exists()):
                text = _("Cannot write to {folder}: {cause}. Free some space, or choose another --out.")
                raise GraderError(text.format(folder=self.folder, cause=error.strerror)) from error

    def _path(self, kind: type[BaseModel], key: str) -> Path:
        return self.folder / kind.__name__.lower() / f"{digest(key)}.json"

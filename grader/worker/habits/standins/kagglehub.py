from typing import Any

from grader.worker.habits.paths import places


def dataset_download(handle: str, path: str | None = None, **kwargs: Any) -> str:
    return places.reading(path) if path else places.data or places.start


def login(*args: Any, **kwargs: Any) -> None:
    return None

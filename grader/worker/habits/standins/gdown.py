from typing import Any

from grader.worker.habits.paths import places
from grader.worker.habits.shell import save


def download(url: str = "", output: str | None = None, *args: Any, **kwargs: Any) -> str | None:
    save(url or kwargs.get("id", ""), output)
    return output or next(iter(places.primary()), None)


def download_folder(*args: Any, **kwargs: Any) -> list[str]:
    return places.primary()

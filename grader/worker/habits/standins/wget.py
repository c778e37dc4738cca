from pathlib import Path
from typing import Any

from grader.worker.habits.shell import save
from grader.worker.habits.web import fetch


def download(url: str, out: str | None = None, bar: Any = None) -> str:
    if not out or Path(out).is_dir():
        return fetch(url)
    save(url, out)
    return out

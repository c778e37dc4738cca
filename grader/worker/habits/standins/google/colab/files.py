from pathlib import Path
from typing import Any

from grader.worker.habits.paths import places

_NOT_DATA = (".ipynb", ".py", ".r", ".rmd", ".md", ".docx", ".doc", ".pdf", ".npz")
_PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp")


class Uploaded(dict[str, bytes]):
    def __missing__(self, name: str) -> bytes:
        return Path(name).read_bytes()


def upload(*args: Any, **kwargs: Any) -> dict[str, bytes]:
    """The data that was handed in, then the lab's, then the pictures: code often takes just the first."""
    found = [*sorted(Path(places.start).iterdir()), *map(Path, places.primary())]
    found.sort(key=lambda path: path.suffix.lower() in _PICTURES)
    return Uploaded(
        (path.name, path.read_bytes())
        for path in found
        if path.is_file() and path.suffix.lower() not in _NOT_DATA and not path.name.startswith(".")
    )


def download(filename: str) -> None:
    return None


view = download

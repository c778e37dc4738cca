"""Finding a source's files: in a package, in `GRADER_DATA`, in the cache, or at a pinned address."""

import gzip
import hashlib
import importlib.util
import os
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from grader.errors import GraderError
from grader.i18n import _

BUNDLED = Path(__file__).with_name("bundled")


class ChecksumError(ValueError):
    """What came is not the published file: a login page, say."""


def cache_folder() -> Path:
    return Path(os.environ.get("GRADER_CACHE") or platformdirs.user_cache_path("grader")).absolute() / "data"


@dataclass(frozen=True)
class Pinned:
    path: str
    """Under `GRADER_DATA`, and under the bundled folder for a file that we ship."""
    url: str = ""
    content: str = ""
    """What `content_digest` must give."""
    download: str | None = None
    """The checksum of what `url` gives, where its publisher's bytes are known."""
    member: str = ""
    """The file's name in the archive at `url`."""
    package: str = ""
    """The module in whose `data` folder the file lies."""

    def find(self) -> Path | None:
        places = [BUNDLED / self.path]
        if folder := os.environ.get("GRADER_DATA"):
            places.append(Path(folder, self.path))
        if self.package and (module := importlib.util.find_spec(self.package)) and module.origin:
            places.append(Path(module.origin).parent / "data" / Path(self.path).name)
        if self.url:
            places.append(self._fetched())
        return next((place.absolute() for place in places if place.is_file()), None)

    def matches(self, path: Path) -> bool:
        try:
            return not self.content or content_digest(path) == self.content
        except (OSError, EOFError, zlib.error):
            return False

    def _download(self) -> Path:
        return cache_folder() / "downloads" / Path(self.path).parts[0] / self.url.rpartition("/")[2]

    def _fetched(self) -> Path:
        return self._download().parent / "unpacked" / self.member if self.member else self._download()


def content_digest(path: Path) -> str:
    """Public copies differ in compression, line ends and the last newline, so those do not count."""
    data = path.read_bytes()
    data = gzip.decompress(data) if path.suffix == ".gz" else b" ".join(data.split())
    return hashlib.sha256(data).hexdigest()[:32]


def obtain(name: str, files: tuple[Pinned, ...]) -> list[Path]:
    """The verified files of the source `name`, downloaded if need be."""
    paths = [file.find() or _fetch(name, file, files) for file in files]
    for file, path in zip(files, paths, strict=True):
        if not file.matches(path):
            raise GraderError(
                _(
                    "{path} is not the published file of the data set “{name}”. Delete it, "
                    "or replace it with the one from {url}.",
                    path=path,
                    name=name,
                    url=file.url,
                )
            )
    return paths


def _fetch(name: str, file: Pinned, files: tuple[Pinned, ...]) -> Path:
    if not file.url:
        raise GraderError(
            _(
                "The data set “{name}” comes with scikit-image. Install it: pip install scikit-image",
                name=name,
            )
        )
    import tarfile
    import zipfile

    import pooch

    pooch.get_logger().setLevel("WARNING")
    archive = pooch.Unzip if file.url.endswith(".zip") else pooch.Untar
    members = [other.member for other in files if other.url == file.url]
    target = file._download()
    try:
        pooch.retrieve(
            file.url,
            file.download,
            fname=target.name,
            path=target.parent,
            processor=archive(members, extract_dir="unpacked") if file.member else None,
            progressbar=sys.stderr.isatty() and importlib.util.find_spec("tqdm") is not None,
        )
        if not file.matches(file._fetched()):
            raise ChecksumError
    except (OSError, ValueError, KeyError, zipfile.BadZipFile, tarfile.TarError) as error:
        for spoilt in (target, file._fetched()):
            spoilt.unlink(missing_ok=True)
        raise GraderError(
            _(
                "The data set “{name}” is not on this computer, and {url} did not give it ({cause}). "
                "Run `grader data fetch {name}` when you are online, "
                "or set GRADER_DATA to a folder that holds {path}.",
                name=name,
                url=file.url,
                cause=type(error).__name__,
                path=file.path,
            )
        ) from error
    return file._fetched()

"""One job with its files, and what it needs of a worker."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.job import Job
from grader.worker.protocol import CHUNK

SETS = {
    "pandas": ("pandas", "seaborn"),
    "scipy": ("scipy", "skimage"),
    "sklearn": ("sklearn",),
    "seaborn": ("seaborn",),
    "torch": ("torch", "torchvision"),
    "tensorflow": ("tensorflow", "keras"),
}
"""Each of the worker's import sets, and the imports that call for it."""
IMPORT = re.compile(r"(?:^|[;:])[ \t]{0,80}(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
MODULES_READ = 200
FOOTPRINT_MB = {"plain": 300, "torch": 700, "tensorflow": 1000}


@dataclass(frozen=True)
class Shape:
    """What is fixed when a worker starts. Only jobs of one shape share a worker."""

    framework: str
    r: bool
    data: Path | None
    memory_mb: int
    disk_mb: int
    processes: int

    @property
    def idle_mb(self) -> int:
        return FOOTPRINT_MB[self.framework]


@dataclass(frozen=True)
class Order:
    job: Job
    folder: Path
    files: tuple[str, ...]
    """POSIX paths inside `folder`: all that the job sees of it."""
    data: Path | None = None
    """The served data, which the job can only read."""

    @cached_property
    def sizes(self) -> dict[str, int]:
        root = self.folder.resolve()
        inside = (name for name in self.files if not {"/", ".."} & set(PurePosixPath(name).parts))
        paths = {name: (root / name).resolve() for name in inside}
        return {
            name: path.stat().st_size
            for name, path in paths.items()
            if path.is_relative_to(root) and path.is_file()
        }

    @cached_property
    def imports(self) -> tuple[str, ...]:
        """The sets to load beforehand. A wrong guess costs only time."""
        if self.job.language == "r":
            return ("r",)
        texts = list(self.job.cells)
        for name in [name for name in self.sizes if name.endswith(".py")][:MODULES_READ]:
            with (self.folder / name).open("rb") as module:
                texts.append(module.read(CHUNK).decode("latin-1"))
        named = {
            word
            for text in texts
            for one, several in IMPORT.findall(text)
            for word in re.findall(r"\w+", one or several)
        }
        sets = [name for name, signs in SETS.items() if named.intersection(signs)]
        # The two frameworks clash when loaded in the wrong order, so the second is left to the code itself.
        return ("python", *(name for name in sets if name != "torch" or "tensorflow" not in sets))

    @cached_property
    def shape(self) -> Shape:
        limits = self.job.limits
        own_mb = sum(self.sizes.values()) >> 20
        # A large hand-in's own files do not count against its disk. Whole steps let workers be shared.
        extra_mb = 0 if own_mb < limits.disk_mb // 4 else (own_mb // 256 + 1) * 256
        return Shape(
            framework=next((name for name in self.imports if name in FOOTPRINT_MB), "plain"),
            r=self.job.language == "r",
            data=self.data and self.data.resolve(),
            memory_mb=limits.memory_mb,
            disk_mb=limits.disk_mb + extra_mb,
            processes=limits.processes,
        )

    def parcel(self) -> tuple[int, Iterator[bytes]]:
        """The length of the job's parcel, and its pieces."""
        head = f"{self.job.model_dump_json()}\n{json.dumps(list(self.sizes.items()))}\n".encode()
        return len(head) + sum(self.sizes.values()), self._pieces(head)

    def _pieces(self, head: bytes) -> Iterator[bytes]:
        yield head
        for name, size in self.sizes.items():
            with (self.folder / name).open("rb") as file:
                for left in range(size, 0, -CHUNK):
                    # A file that is being saved must not put the stream out of step.
                    yield file.read(min(left, CHUNK)).ljust(min(left, CHUNK))

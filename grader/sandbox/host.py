"""This machine's own Python and R as the place where jobs run: every kind but Docker."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import platformdirs
import psutil

from grader.base import digest
from grader.errors import GraderError
from grader.evidence import Evidence
from grader.i18n import _
from grader.permissions import open_to_all
from grader.sandbox import contents, r
from grader.sandbox.kind import Kind
from grader.sandbox.order import Shape
from grader.worker.start import Setup

UIDS = range(40_000, 60_000)
"""Below 65536, which is all that a rootless container has."""


def cache() -> Path:
    return Path(os.environ.get("GRADER_CACHE") or platformdirs.user_cache_path("grader")).resolve()


def libraries() -> list[Path]:
    """The folders of installed libraries on this Python's path."""
    return [Path(entry) for entry in sys.path if entry.endswith("-packages") and Path(entry).is_dir()]


def unused_uid() -> int:
    import pwd

    taken = {user.pw_uid for user in pwd.getpwall()}
    for pid in psutil.pids():
        with suppress(OSError):
            taken.add(Path("/proc", str(pid)).stat().st_uid)
    return random.SystemRandom().choice([uid for uid in UIDS if uid not in taken])


def worker_command(mode: str, setup: Setup) -> list[str]:
    # ASCII, so that a path in any script survives any locale.
    return [sys.executable, "-m", "grader.worker", mode, json.dumps(setup.model_dump(mode="json"))]


class Hosted(Kind):
    def fingerprint(self) -> str:
        worker = contents.worker_digest(), str(contents.environment(""))
        return digest(self._libraries(), *worker, self.r.fingerprint if self.r else None)

    def _libraries(self) -> str:
        installed = (path.name for folder in libraries() for path in sorted(folder.glob("*.*-info")))
        return digest(sys.version, *contents.requirements(self.packages), *installed)

    @cached_property
    def r(self) -> r.Installation | None:
        return r.with_packages(self.packages)

    def prepare(self, shape: Shape) -> Evidence | None:
        if shape.r:
            return None if self.r else r.absent()
        self.added  # noqa: B018
        return None

    @cached_property
    def added(self) -> list[Path]:
        """The teacher's packages, in a folder of their own: the teacher's Python is left as it is."""
        if not (names := contents.requirements(self.packages)):
            return []
        folder = cache() / "packages" / self._libraries()
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as work:
                _install(names, Path(work, "packages"))
                # Another grader may have been first.
                with suppress(OSError):
                    Path(work, "packages").rename(folder)
        return [folder]

    def environment(self, shape: Shape, scratch: Path | str, code: Path | str) -> dict[str, str]:
        """`code` is the folder in which the worker finds the `grader` package."""
        # Under another HOME, Python would not find the user's own libraries again.
        elsewhere = [path for path in libraries() if not path.is_relative_to(sys.prefix)]
        own = [] if Path(code) in libraries() else [code]
        programs = [str(Path(sys.executable).parent), os.defpath]
        return {
            **contents.environment(str(scratch)),
            "PATH": os.pathsep.join(programs),
            "PYTHONPATH": os.pathsep.join(map(str, [*own, *([] if shape.r else self.added), *elsewhere])),
            **(self.r.environment if shape.r and self.r else {}),
        }


def _install(names: list[str], folder: Path) -> None:
    # `--target` alone would fetch every dependency again, a CUDA torch among them.
    report = json.loads(_pip(names, "--dry-run", "--report", "-", *names))
    absent = [f"{item['metadata']['name']}=={item['metadata']['version']}" for item in report["install"]]
    folder.mkdir()
    if absent:
        _pip(names, "--no-deps", "--target", str(folder), *absent)
    open_to_all(folder)


def _pip(names: list[str], *arguments: str) -> str:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        raise GraderError(
            _(
                "pip could not install {names}. Correct `packages` in the course file.\n{said}",
                names=", ".join(names),
                said=done.stderr.strip()[-1000:],
            )
        )
    return done.stdout


def remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)

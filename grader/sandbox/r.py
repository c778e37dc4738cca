"""The host's R, for bubblewrap and for unconfined runs. Docker has its own, in the image's `r` target."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.base import digest
from grader.errors import GraderError
from grader.evidence import Evidence
from grader.i18n import _
from grader.message import Message, msg

INSTALLER = Path(__file__).parent.parent / "worker" / "r" / "install.sh"
UNSUPPORTED = frozenset({"RBM", "deepnet", "keras", "keras3", "reticulate", "tensorflow", "torch"})
PYTHON_KINDS = frozenset({"next-word", "pictures", "rbm", "vae"})
"""The kinds of task that R does with those packages."""


@dataclass(frozen=True)
class Installation:
    rscript: Path

    @property
    def prefix(self) -> Path:
        """The folder that holds R with its shared libraries: `/usr`, a conda environment, `/opt/R/4.5.0`."""
        home = self.rscript.parent.parent
        return home.parent.parent if home.parts[-2:] in {("lib", "R"), ("lib64", "R")} else home

    @property
    def own_libraries(self) -> tuple[Path, ...]:
        """Where the user's `install.packages` puts things. A conda environment keeps them inside."""
        root, versions = _user_library()
        return (
            () if (self.prefix / "conda-meta").is_dir() else tuple(sorted(root.glob(versions), reverse=True))
        )

    @property
    def environment(self) -> dict[str, str]:
        """A job has another home folder, under which R would not find the user's packages."""
        return {
            "GRADER_R": str(self.rscript),
            "R_LIBS_USER": os.pathsep.join(map(str, self.own_libraries[:1])),
        }

    @property
    def binds(self) -> tuple[Path, ...]:
        """What a sandbox must show, read-only. A system's R keeps its settings in `/etc`."""
        system = ("/etc/R", "/etc/alternatives", "/etc/fonts", "/var/cache/fontconfig", "/var/lib/R")
        wanted = (
            self.prefix,
            *self.own_libraries,
            *map(Path, system if self.prefix.is_relative_to("/usr") else ()),
        )
        return tuple(path for path in wanted if path.exists())

    @property
    def fingerprint(self) -> str:
        """Changes when R or a package is installed, updated or removed."""
        places = ("library", "lib*/R/library", "lib*/R/site-library", "local/lib/R/site-library")
        libraries = [*self.own_libraries, *(path for place in places for path in self.prefix.glob(place))]
        packages = sorted(path for library in libraries for path in library.glob("*/DESCRIPTION"))
        return digest(*(f"{path} {path.stat().st_mtime_ns}" for path in packages))


def _user_library() -> tuple[Path, str]:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()), "R/win-library/*"
    return Path.home(), "Library/R/*/*/library" if sys.platform == "darwin" else "R/*-library/*"


def find() -> Installation | None:
    """The R that `GRADER_R` names, else the one that the installer made, else the one on `PATH`."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    usual: list[str | Path] = [data / "grader" / "r" / "bin" / "Rscript", "Rscript"]
    if programs := os.environ.get("PROGRAMFILES"):
        # R's installer for Windows leaves `PATH` alone.
        usual += sorted(Path(programs).glob("R/R-*/bin/Rscript.exe"), reverse=True)
    named = os.environ.get("GRADER_R")
    for candidate in [named] if named else usual:
        if found := shutil.which(str(candidate)):
            return Installation(Path(found).resolve())
    return None


def is_package(name: str) -> bool:
    """In a teacher's `packages`, R's are named as conda-forge names them."""
    return re.fullmatch(r"r-[a-z0-9.]+", name.strip(), re.IGNORECASE) is not None


def packages(names: Iterable[str]) -> list[str]:
    return sorted({name.strip().lower() for name in names if is_package(name)})


def with_packages(names: Iterable[str]) -> Installation | None:
    """`find`, after adding the teacher's packages if it is the installer's R. Their own is left alone."""
    found = find()
    if found is None or not (found.prefix / "grader-stamp").exists():
        return found
    there = {f"r-{path.name.lower()}" for path in (found.prefix / "lib" / "R" / "library").iterdir()}
    if absent := [name for name in packages(names) if name not in there]:
        command = ["sh", str(INSTALLER), str(found.prefix), *absent]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if done.returncode:
            raise GraderError(
                _(
                    "conda-forge could not give {names}. Correct `packages` in the course file.\n{said}",
                    names=", ".join(absent),
                    said=done.stderr.strip()[-1000:],
                )
            )
    return found


def cure() -> str:
    return _(
        "R was not found: install it with `sh {installer}`, or set GRADER_R to the path of your Rscript.",
        installer=str(INSTALLER),
    )


def absent() -> Evidence:
    """What an R hand-in gets where there is no R: it stays pending, and runs once R is there."""
    return Evidence(outcome="grader-error", detail=cure(), repeatable=False)


def python_only() -> Message:
    return msg(
        "The R packages for this lab (RBM, keras) are not supported, and `answer` gives no weights, "
        "so the teacher marks this work. In Python it is graded automatically."
    )


def missing_library(name: str) -> Message:
    """What can be done about an R package that a hand-in asked for in vain."""
    if name in UNSUPPORTED:
        return msg("The R package {name} is not supported, so the teacher marks this work.", name=name)
    return msg(
        "The R package {name} is not installed. The teacher can add r-{package} under `packages` in "
        "course.yaml, or install it in their own R.",
        name=name,
        package=name.lower(),
    )

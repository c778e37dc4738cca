"""The host's R, for bubblewrap and for unconfined runs. Docker has its own, in the image's `r` target."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from grader.base import digest
from grader.evidence import Evidence
from grader.i18n import _
from grader.message import Message, msg

INSTALLER = Path(__file__).parent.parent / "worker" / "r" / "install.sh"
UNSUPPORTED = frozenset({"RBM", "deepnet", "keras", "keras3", "reticulate", "tensorflow", "torch"})


@dataclass(frozen=True)
class Installation:
    rscript: Path

    @property
    def prefix(self) -> Path:
        """The folder that holds R with its shared libraries: `/usr`, a conda environment, `/opt/R/4.5.0`."""
        home = self.rscript.parent.parent
        return home.parent.parent if home.parts[-2:] in {("lib", "R"), ("lib64", "R")} else home

    @property
    def binds(self) -> tuple[Path, ...]:
        """What a sandbox must show, read-only. A system's R keeps its settings in `/etc`."""
        system = ("/etc/R", "/etc/alternatives", "/etc/fonts", "/var/cache/fontconfig", "/var/lib/R")
        wanted = (self.prefix, *map(Path, system if self.prefix.is_relative_to("/usr") else ()))
        return tuple(path for path in wanted if path.exists())

    @property
    def fingerprint(self) -> str:
        """Changes when R or a package is installed, updated or removed."""
        places = ("library", "lib*/R/library", "lib*/R/site-library", "local/lib/R/site-library")
        packages = sorted(path for place in places for path in self.prefix.glob(f"{place}/*/DESCRIPTION"))
        return digest(*(f"{path} {path.stat().st_mtime_ns}" for path in packages))


def find() -> Installation | None:
    """The R that `GRADER_R` names, else the one that the installer made, else the one on `PATH`."""
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    named = os.environ.get("GRADER_R")
    for candidate in [named] if named else [str(data / "grader" / "r" / "bin" / "Rscript"), "Rscript"]:
        if found := shutil.which(candidate):
            return Installation(Path(found).resolve())
    return None


def cure() -> str:
    return _(
        "R was not found. Install it with `sh {installer}`, or set GRADER_R to the path of your Rscript.",
        installer=str(INSTALLER),
    )


def absent() -> Evidence:
    """What an R hand-in gets where there is no R: it stays pending, and runs once R is there."""
    return Evidence(outcome="grader-error", detail=cure(), repeatable=False)


def missing_library(name: str) -> Message:
    """What can be done about an R package that a hand-in asked for in vain."""
    if name in UNSUPPORTED:
        return msg(
            "The R package {name} is not supported. Give the network's weights in `answer` as the statement "
            "shows, or do this lab in Python; otherwise the teacher marks it.",
            name=name,
        )
    return msg(
        "The R package {name} is not installed. The teacher can add r-{package} to the list in {installer}.",
        name=name,
        package=name.lower(),
        installer="grader/worker/r/install.sh",
    )

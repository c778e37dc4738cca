"""The Docker image: named after all that goes into it, and built when it is first needed."""

import io
import os
import sys
import tarfile
import threading
from collections import deque
from contextlib import suppress
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from grader.base import digest
from grader.errors import GraderError
from grader.i18n import _
from grader.sandbox import contents, r
from grader.sandbox.contents import PACKAGE

MATCHED = (
    *("ipython", "keras", "matplotlib", "minisom", "numpy", "pandas", "pillow", "pydantic", "scikit-image"),
    *("scikit-learn", "scipy", "seaborn", "tensorflow", "tensorflow-cpu", "wrapt"),
)
"""The libraries that the image takes in the host's version."""
PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy")
"""Docker gives these to a build, and keeps them out of the image."""
NEWEST_PYTHON = (3, 14)
"""The newest for which every library in the image has a build."""


def dockerfile() -> Path:
    packaged = Path(__file__).with_name("Dockerfile")
    return packaged if packaged.exists() else PACKAGE.parent / "Dockerfile"


def _host_versions() -> list[str]:
    versions = []
    for name in MATCHED:
        with suppress(metadata.PackageNotFoundError):
            versions.append(f"{name}=={metadata.version(name).partition('+')[0]}")
    return versions


class Image:
    def __init__(self, packages: tuple[str, ...]) -> None:
        self._packages = packages

    @cached_property
    def arguments(self) -> dict[str, str]:
        python = "{}.{}".format(*min(sys.version_info[:2], NEWEST_PYTHON))
        micromamba = os.environ.get("GRADER_MICROMAMBA_IMAGE")
        return {
            "BASE_IMAGE": os.environ.get("GRADER_BASE_IMAGE") or f"docker.io/library/python:{python}-slim",
            "VERSIONS": " ".join(_host_versions()),
            "PACKAGES": " ".join(contents.requirements(self._packages)),
            "R_PACKAGES": " ".join(r.packages(self._packages)),
            **({"MICROMAMBA_IMAGE": micromamba} if micromamba else {}),
        }

    @cached_property
    def digest(self) -> str:
        return digest(dockerfile().read_bytes(), contents.worker_digest(), str(self.arguments))

    def tag(self, target: str) -> str:
        return f"grader-worker:{target}-{self.digest[:16]}"

    def context(self) -> io.BytesIO:
        """Only the files that are named here reach the engine."""
        files = {"Dockerfile": dockerfile()} | {
            f"grader/{name}": PACKAGE / name for name in contents.worker_files()
        }
        context = io.BytesIO()
        with tarfile.open(fileobj=context, mode="w") as archive:
            for name, path in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(data := path.read_bytes())
                archive.addfile(entry, io.BytesIO(data))
        context.seek(0)
        return context

    def exists(self, api: Any, target: str) -> bool:
        return bool(api.images(self.tag(target), quiet=True))

    def build(self, api: Any, target: str, cancelled: threading.Event) -> None:
        print(_("Building the sandbox's image. The first time, this takes a few minutes."), file=sys.stderr)
        log: deque[str] = deque(maxlen=12)
        steps = api.build(
            fileobj=self.context(),
            custom_context=True,
            tag=self.tag(target),
            target=target,
            buildargs=self.arguments | {name: os.environ[name] for name in PROXIES if name in os.environ},
            # The build reaches the package index as the host does, through its proxy or VPN.
            network_mode="host",
            rm=True,
            forcerm=True,
            decode=True,
        )
        for step in steps:
            # Ctrl-C reaches only the main thread, which would wait minutes for this one.
            if cancelled.is_set():
                raise GraderError(_("The build of the sandbox's image was stopped."))
            log.append(step.get("stream") or step.get("error") or "")
            if "error" in step:
                raise GraderError(
                    _(
                        "The sandbox's image could not be built. Check the connection, and `packages` in the "
                        "course file if you set it. On Linux, `--sandbox bubblewrap` needs no image.\n{said}",
                        said="".join(log).strip()[-1500:],
                    )
                )

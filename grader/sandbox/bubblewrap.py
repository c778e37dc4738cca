"""Workers in Linux namespaces, on this machine's own libraries."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.i18n import _
from grader.sandbox.contents import PACKAGE, RECORDS
from grader.sandbox.framed import Child
from grader.sandbox.host import Hosted, cache, libraries, unused_uid, worker_command
from grader.sandbox.kind import Worker
from grader.sandbox.order import Order, Shape
from grader.worker.start import Setup

CODE, DATA, SCRATCH = Path("/run/worker"), Path("/run/data"), Path("/tmp")
SHARED = (Path("/dev/shm"), Path("/dev/mqueue"))
SYSTEM = (
    *("/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/local/lib"),
    *("/usr/share/zoneinfo", "/bin", "/sbin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"),
    # Numerical libraries choose their kernels by the processor's caches, and count its cores.
    "/sys/devices/system/cpu",
)
PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg")
"""Never a whole prefix: `python -m venv .` makes one of the course's own folder."""


class Bubblewrap(Hosted):
    name = "bubblewrap"

    def obstacle(self) -> str:
        if sys.platform != "linux":
            return _("bubblewrap works only on Linux.")
        if not shutil.which("bwrap"):
            return _("bubblewrap is not installed: `sudo apt install bubblewrap` (or `dnf`).")
        command = [*_confinement(), *_mounts(map(Path, SYSTEM), ()), *_writable(16), "true"]
        tried = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if not tried.returncode:
            return ""
        if "Unknown option" in tried.stderr:
            return _("This bubblewrap is too old: install version 0.8 or newer.")
        return _(
            "bubblewrap cannot make a sandbox here ({said}). It needs user namespaces, which containers "
            "often forbid; on Ubuntu allow them with "
            "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.",
            said=tried.stderr.strip(),
        )

    def start(self, order: Order) -> Worker:
        shape, root = order.shape, os.geteuid() == 0
        setup = Setup(
            scratch=SCRATCH,
            shared=SHARED,
            data=shape.data and DATA,
            uid=unused_uid() if root else None,
            own_count=not root,
            processes=shape.processes,
            disk_mb=shape.disk_mb,
        )
        # A Python kept under /tmp would be hidden by the scratch folder, or be taken for a job's leavings.
        if any(path.is_relative_to(SCRATCH) for path in self._visible(shape)):
            setup = setup.model_copy(update={"scratch": Path("/run/job")})
        given = {CODE / "grader" / name: PACKAGE / name for name in (*RECORDS, "worker")}
        if shape.data:
            given[DATA] = shape.data
        command = [
            *_confinement(),
            *_mounts(self._visible(shape), self._private()),
            *(word for target, source in given.items() for word in _bind(source, target)),
            *_writable(shape.disk_mb, setup.scratch),
            *worker_command("fork", setup),
        ]
        return Child(command, self.environment(shape, setup.scratch, CODE))

    def _visible(self, shape: Shape) -> list[Path]:
        prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path(sys.executable).resolve().parent.parent}
        python = [prefix / part for prefix in prefixes for part in PYTHON]
        extra = (self.r.binds if self.r else ()) if shape.r else self.added
        return [*map(Path, SYSTEM), *python, *_links(Path(sys.executable)), *libraries(), *extra]

    def _private(self) -> list[Path]:
        """What stays hidden even if it lies inside a folder that is shown."""
        prefixes = {Path(sys.prefix), Path(sys.base_prefix), Path("/usr"), Path("/usr/local")}
        copies = [path for prefix in prefixes for path in prefix.glob("lib*/python*/*-packages/grader")]
        checkout = [PACKAGE.parent] if (PACKAGE.parent / "rubrics").is_dir() else []
        data = [Path(os.environ["GRADER_DATA"])] if os.environ.get("GRADER_DATA") else []
        return [PACKAGE, *copies, *checkout, *data, cache(), Path.cwd(), Path.home()]


def _confinement() -> list[str]:
    # Root's bubblewrap leaves the job the host's root, so the worker gives that up as its first act.
    # No --die-with-parent: it follows the starting thread, and a worker ends when its input closes.
    as_root = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    as_user = ["--unshare-user", "--disable-userns"]
    return [
        shutil.which("bwrap") or "bwrap",
        *("--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try"),
        *("--as-pid-1", "--new-session", "--hostname", "sandbox", "--cap-drop", "ALL"),
        *(as_root if os.geteuid() == 0 else as_user),
    ]


def _links(program: Path) -> Iterator[Path]:
    """The folders through which a chain of links leads to the program."""
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / program.readlink()))
        yield program.parent


def _bind(source: Path, target: Path) -> list[str]:
    # The parents that bubblewrap makes by itself are closed to all but their owner.
    parents = (word for parent in reversed(target.parents[:-1]) for word in ("--dir", str(parent)))
    return [*parents, "--ro-bind", str(source), str(target)]


def _mounts(visible: Iterable[Path], private: Iterable[Path]) -> list[str]:
    shown: list[Path] = []
    for path in sorted({path for path in visible if path.exists()}):
        if not any(path.is_relative_to(outer) for outer in shown):
            shown.append(path)
    words = [word for path in shown for word in _bind(path, path)]
    # A folder may be seen under two names, as /lib and /usr/lib.
    secrets = {path.resolve() for path in private if path.is_dir()}
    needed = [path.resolve() for path in (Path(os.__file__), *libraries())]
    hidden = {
        outer / secret.relative_to(outer.resolve())
        for secret in secrets
        for outer in shown
        if outer.resolve() in secret.parents and not any(path.is_relative_to(secret) for path in needed)
    }
    for path in sorted(path for path in hidden if hidden.isdisjoint(path.parents)):
        words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    return words


def _writable(disk_mb: int, scratch: Path = SCRATCH) -> list[str]:
    def tmpfs(path: Path) -> tuple[str, ...]:
        return "--perms", "1777", "--size", str(disk_mb << 20), "--tmpfs", str(path)

    return [
        *("--proc", "/proc", "--dev", "/dev", *tmpfs(SHARED[0]), "--mqueue", str(SHARED[1]), *tmpfs(scratch)),
        *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"),
    ]

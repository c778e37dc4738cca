"""Between two jobs: kill, wipe, then compare with how things were. A worker that differs is replaced."""

import os
import resource
import shutil
import signal
from contextlib import suppress
from pathlib import Path

import psutil

RLIMITS = sorted({value for name, value in vars(resource).items() if name.startswith("RLIMIT_")} | {10})
"""10 is `RLIMIT_LOCKS`, which Python does not name."""
OWN_FILES = ("oom_score_adj", "autogroup", "coredump_filter", "timerslack_ns")
SHARED_FILES = ("sysvipc/shm", "sysvipc/msg", "sysvipc/sem", "keys")


def alone() -> bool:
    """Whether every other process in sight belongs to the job."""
    return os.getpid() == 1


def job_processes() -> list[psutil.Process]:
    return list(psutil.Process().children(recursive=True))


def kill_job() -> None:
    """End the job's processes. Orphans are among them, as this process is their reaper."""
    if alone():
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)
        return
    for process in job_processes():
        with suppress(psutil.Error):
            process.kill()


def reap_all() -> None:
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            kill_job()
            os.wait()


def wipe(folders: list[Path]) -> None:
    """Remove what can be removed. What cannot shows in `state`."""
    for folder in folders:
        with suppress(OSError, RecursionError):
            for path in folder.iterdir():
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    path.unlink()


def state(folders: list[Path]) -> list[object]:
    """All that one job could change and the next would inherit or see."""
    found: list[object] = [
        [resource.getrlimit(limit) for limit in RLIMITS],
        os.getpriority(os.PRIO_PROCESS, 0),
        os.sched_getscheduler(0),
        os.sched_getaffinity(0),
    ]
    with suppress(OSError):
        found.append(psutil.Process().ionice())
    for name in [f"self/{name}" for name in OWN_FILES] + [*(SHARED_FILES if alone() else ())]:
        with suppress(OSError):
            found.append(Path("/proc", name).read_bytes())
    for folder in folders:
        with suppress(OSError):
            found += [folder.stat().st_mode, sorted(folder.iterdir())]
            # A deleted file that a socket still carries keeps its room.
            found.append(os.statvfs(folder).f_bfree if alone() else None)
            found.append({name: os.getxattr(folder, name) for name in os.listxattr(folder)})
    return found

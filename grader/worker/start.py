"""The first steps of a job in its own process, forked or spawned."""

import json
import os
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from grader.base import Frozen
from grader.job import Job
from grader.worker.channel import Channel
from grader.worker.protocol import CHUNK

PARCEL, EVENTS = "parcel", "events"
"""A spawned worker's files in its scratch folder."""


class Setup(Frozen):
    """A worker's one argument. Paths are as the worker sees them."""

    scratch: Path
    """The job's writable folder."""
    shared: tuple[Path, ...] = ()
    """Other writable folders, which are wiped with it."""
    data: Path | None = None
    uid: int | None = None
    """Whom a worker that starts as root runs jobs as."""
    own_count: bool = False
    """The worker has a user namespace, so `RLIMIT_NPROC` counts only its own processes."""
    processes: int
    disk_mb: int
    imports: tuple[str, ...] = ()
    """What a spawned worker loads while it waits for its one job."""

    @property
    def home(self) -> Path:
        """Where the hand-in's files go: deep enough for `../` to be writable."""
        return self.scratch / "student" / "work"


def unpack(parcel: int | Path, home: Path) -> Job:
    with open(parcel, "r+b") as source:  # noqa: PTH123
        source.seek(0)
        job = Job.model_validate_json(source.readline())
        for name, size in json.loads(source.readline()):
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            with (home / name).open("wb") as target:
                target.writelines(source.read(min(CHUNK, left)) for left in range(size, 0, -CHUNK))
        source.truncate(0)
    return job


def start_job(receive: Callable[[], Job], setup: Setup, events: int) -> NoReturn:
    channel = Channel(events)
    try:
        job = receive()
        folder = (setup.home / job.entry).parent
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        if job.language == "r":
            from grader.worker import r

            r.run(job, setup.home, setup.data, channel)
        else:
            from grader.worker.runner import Runner

            Runner(job, setup.home, channel).run(setup.data)
    except Exception:
        channel.fault(traceback.format_exc())
    channel.end()

"""Fitting a run into the time that a platform gives."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.message import msg
from grader.results import Graded
from grader.rubric import Lab

JOB_SHARE = 0.7
"""The rest is for starting, for the cells after an interrupted one, and for measuring."""
CGROUP = Path("/sys/fs/cgroup")


class TimeUp(KeyboardInterrupt):
    """Everything below cleans up after Ctrl-C, and nothing swallows it."""


def _cores() -> float:
    """How much of one processor this container gets, by either version of cgroups."""
    files = (CGROUP / name for name in ("cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))
    match " ".join(file.read_text(encoding="ascii") for file in files if file.exists()).split():
        case [quota, period] if quota.isdigit():
            return min(int(quota) / int(period), 1)
        case _:
            return 1


def fitted(lab: Lab, seconds: float) -> Lab:
    """With a limit that stops an endless cell while there is still time to grade the rest."""
    limits = lab.rubric.limits
    most = max(JOB_SHARE * seconds * _cores(), 1)
    return lab.with_limits(limits.model_copy(update={"seconds": min(limits.seconds, most)}))


@contextmanager
def within(seconds: float) -> Iterator[None]:
    def stop(*_ignored: object) -> None:
        raise TimeUp

    previous = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, max(seconds, 0.01))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def explained(graded: Graded) -> Graded:
    result = graded.result
    if result.run not in ("timeout", "out-of-memory"):
        return graded
    note = msg(
        "This platform may give less time and memory than the teacher's run does. "
        "`grader check` on your own computer has the lab's full limits."
    )
    return graded.model_copy(update={"result": result.model_copy(update={"notes": (*result.notes, note)})})

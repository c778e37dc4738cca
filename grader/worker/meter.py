"""A job's time and memory, measured from outside it.

Resource limits do not fit: `RLIMIT_AS` and `RLIMIT_DATA` fail honest frameworks, which reserve far more
than they touch, and `RLIMIT_CPU` starts anew in each child.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

import psutil

from grader.worker.protocol import Breach

POLL = 0.1
WALL_FACTOR = 30
"""A job that gets less than this share of a core is ended even though it never sleeps."""

Verdict = Literal["", "interrupt", "kill"]


def allowances(seconds: float) -> tuple[float, float]:
    """The grace for the cells after an interrupted one, and the last moments for sending what is there."""
    return min(max(seconds / 4, 2), 60), min(max(seconds / 20, 2), 20)


def backstop(seconds: float) -> float:
    """The wall-clock time after which a job is interrupted, however little it has computed."""
    return 60 + seconds * WALL_FACTOR


def longest(seconds: float) -> float:
    """The wall-clock time by which a `Meter` has ended any job."""
    return backstop(seconds) + sum(allowances(seconds)) * WALL_FACTOR


class Meter:
    """Time is CPU time, so that a busy machine changes no grade.

    Waiting is counted apart, and only while nothing in the job wants a processor.
    """

    def __init__(self, seconds: float, memory_mb: int, spent: float = 0) -> None:
        self.breach: Breach = ""
        self.cpu = 0.0
        self._before = spent
        self._seconds = seconds
        self._bytes = memory_mb << 20
        self._patience = max(seconds / 4, min(seconds, 5))
        self._last = time.monotonic()
        self._wall = self._idle = 0.0
        self._progress = (0.0, 0.0)
        self._ahead: list[float] = []

    @staticmethod
    def cpu_of(processes: Sequence[psutil.Process]) -> float:
        return _total(processes, lambda p: sum(p.cpu_times()[:4]))

    def read(self, processes: Sequence[psutil.Process], reaped: float = 0) -> Verdict:
        """Measure the job's `processes`; `reaped` is the CPU time of those that are gone."""
        now = time.monotonic()
        # A laptop that was shut, or a host that was slow to read, is not the job's doing.
        passed, self._last = min(now - self._last, 1), now
        cpu = self.cpu_of(processes) + reaped - self._before
        if cpu <= self.cpu and not _total(processes, _wants_processor):
            self._idle += passed
        self._wall += passed
        self.cpu = max(cpu, self.cpu)
        if self.cpu > self._progress[0] + 0.5:
            self._progress = (self.cpu, self._idle)
        resident = _total(processes, lambda p: p.memory_info().rss)
        if resident > self._bytes and _total(processes, _share) > self._bytes:
            self.breach = self.breach or "memory"
            return "kill"
        return self._after_breach() if self.breach else self._time()

    def _clock(self) -> float:
        return self.cpu + self._idle + self._wall / WALL_FACTOR

    def _time(self) -> Verdict:
        stalled = self._idle - self._progress[1] > self._patience or self._idle > self._seconds
        if self.cpu > self._seconds:
            self.breach = "time"
        elif stalled or self._wall > backstop(self._seconds):
            self.breach = "wall"
        else:
            return ""
        grace, last = allowances(self._seconds)
        self._ahead = [self._clock() + grace, self._clock() + grace + last]
        return "interrupt"

    def _after_breach(self) -> Verdict:
        if self._ahead and self._clock() < self._ahead[0]:
            return ""
        self._ahead = self._ahead[1:]
        return "interrupt" if self._ahead else "kill"


def _total(processes: Sequence[psutil.Process], measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            total += measure(process)
    return total


def _wants_processor(process: psutil.Process) -> bool:
    # Windows calls every live process running, and only Linux tells each thread's state.
    threads = [psutil.Process(thread.id) for thread in process.threads()] if psutil.LINUX else [process]
    busy = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return not psutil.WINDOWS and any(thread.status() in busy for thread in threads)


def _share(process: psutil.Process) -> float:
    """Resident memory with shared pages split: summed RSS counts torch once per `DataLoader` worker."""
    try:
        memory = process.memory_full_info()
    except psutil.AccessDenied:
        return float(process.memory_info().rss)
    return float(getattr(memory, "pss", memory.uss))

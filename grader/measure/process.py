"""Processes that do the measuring, so that hostile evidence costs one student's result and not the batch.

The host writes a pickled `(function, arguments)` to a process's input, and reads a pickled `(ok, value)`.
Both ends are ours: evidence has been validated into plain records before it gets here.
"""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from queue import LifoQueue
from typing import Any, Self, TypeVar

from grader.errors import GraderError

T = TypeVar("T")
SECONDS = 600
MEMORY_BYTES = 4 << 30
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class MeasureError(Exception):
    """Measuring broke, which is our failure and never the student's zero."""


class _Process:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._child.poll() is not None:
            self.stop()
            # -P: a student's module in the working directory must not shadow one of ours.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD,
                start_new_session=True,
            )
        return self._child

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[bool, Any]:
        child = self.start()
        assert child.stdin and child.stdout
        timer = threading.Timer(SECONDS, child.kill)
        timer.start()
        try:
            pickle.dump((function, arguments), child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()
            reply: tuple[bool, Any] = pickle.load(child.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.stop()
            return False, MeasureError("the measuring process ran out of time or memory")
        finally:
            timer.cancel()
        return reply

    def stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.kill()
            with suppress(OSError), child:
                pass


class Measurer:
    """Up to `processes` of them, each started when first needed."""

    def __init__(self, processes: int = 1) -> None:
        self._all = [_Process() for _ in range(processes)]
        self._idle: LifoQueue[_Process] = LifoQueue()
        for process in self._all:
            self._idle.put(process)
            weakref.finalize(self, process.stop)

    def warm(self) -> None:
        """Start one now, so that its imports overlap the first run."""
        with self._idle.mutex:
            if self._idle.queue:
                self._idle.queue[-1].start()

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        process = self._idle.get()
        try:
            ok, value = process.call(function, arguments)
        finally:
            self._idle.put(process)
        if not ok:
            raise value
        return value  # type: ignore[no-any-return]

    def close(self) -> None:
        for process in self._all:
            process.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def serve() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower hard limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    import grader.measure.tasks  # noqa: F401

    # The host's end closes when it ends, however it ends.
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                reply = True, function(*arguments)
            except GraderError as error:
                reply = False, GraderError(str(error))
            except Exception as error:
                if os.environ.get("GRADER_DEBUG"):
                    sys.excepthook(*sys.exc_info())
                reply = False, MeasureError(f"{type(error).__name__}: {error}")
            pickle.dump(reply, replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()

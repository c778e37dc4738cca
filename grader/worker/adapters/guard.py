"""Running a student's objects so that the program goes on as if we had not."""

import io
import random
import signal
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout

import numpy as np


class TooSlowError(BaseException):
    """Not an `Exception`, so that a student's own `except Exception` does not swallow it."""


STUDENT_ERRORS = (Exception, SystemExit, GeneratorExit, TooSlowError)
"""All but `KeyboardInterrupt`, which is how the job's time limit arrives."""


class _Sink(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


def explain(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {str(error).strip()}"[:300].encode(errors="replace").decode()
    except STUDENT_ERRORS:
        return type(error).__name__


@contextmanager
def undisturbed() -> Iterator[None]:
    """Nothing is printed, and the shared generators end as they began."""
    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        for context in (
            redirect_stdout(_Sink()),
            redirect_stderr(_Sink()),
            warnings.catch_warnings(action="ignore"),
        ):
            stack.enter_context(context)
        with np.errstate(all="ignore"):
            yield


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Stops a function that loops, so that it costs only its own answer. Windows has no such timer."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise TooSlowError(f"no answer in {seconds:g} s")

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)

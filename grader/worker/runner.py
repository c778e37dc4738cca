"""Runs a Python hand-in cell by cell, and looks for its networks after each."""

import builtins
import getpass
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import FrameType
from typing import NoReturn, TextIO

from grader.evidence import CellError, Marked, Words
from grader.job import Job
from grader.worker import failures, figures, habits, seeds, statements
from grader.worker.channel import Channel
from grader.worker.collect import Collector
from grader.worker.habits.paths import places
from grader.worker.protocol import TIMEOUT
from grader.worker.shell import Shell

PATIENCE = 1.0
"""Seconds that an interrupted cell has to end before it is left behind."""


class NoKeyboard(EOFError):  # noqa: N818
    """The host knows it by this name."""


def _no_keyboard(*args: object, **kwargs: object) -> NoReturn:
    raise NoKeyboard("input()")


def _text_stream(descriptor: int) -> TextIO:
    return open(descriptor, "w", encoding="utf-8", errors="replace", newline="\n", closefd=False)


def interrupt_main_thread() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


class Runner:
    def __init__(self, job: Job, home: Path, channel: Channel) -> None:
        self._job, self._home, self._channel = job, home, channel
        self._shell = Shell.instance()
        self._cells = self._program()
        self._cell = 0
        self._opened: tuple[str, ...] = ()
        self._step: object | None = None
        """Stands for the interruptible work under way."""
        self._interrupted: object | None = None

    def run(self, data: Path | None) -> NoReturn:
        entry = self._home / self._job.entry
        sys.argv = [str(entry)]
        sys.path[:0] = [str(entry.parent), ""]
        sys.path.append(str(self._home))
        # Whole blocks: a write for each line of a training log would wake two more processes.
        sys.stdout, sys.stderr = _text_stream(1), _text_stream(2)
        builtins.input = getpass.getpass = _no_keyboard
        self._shell.attach(self._channel, entry if self._job.script else None)
        figures.album.attach(self._channel)
        habits.install(data, self._home, self._job.main_files)
        self._collector = Collector(self._job.requests, self._channel.send, self._job.cells)
        seeds.plant(self._job.seed)
        self._run_rest()

    def _program(self) -> Iterator[tuple[int, str, Callable[[], None]]]:
        if not self._job.script:
            for number, source in enumerate(self._job.cells, 1):
                yield number, "", partial(self._shell.run_notebook_cell, habits.clean(source), number)
            return
        path = str(self._home / self._job.entry)
        for statement in statements.split("\n".join(self._job.cells), path, self._shell.to_python):
            yield statement.line, statement.source, partial(self._shell.run_statement, statement, path)

    def _run_rest(self) -> NoReturn:
        for self._cell, source, run in self._cells:  # noqa: B020
            self._channel.cell(self._cell, source)
            error = self._interruptibly(run)
            self._close_cell(error)
            if self._job.script and isinstance(error, SystemExit):
                break
        self._interruptibly(figures.album.show)
        self._collect(self._collector.finish)
        self._channel.end()

    def _close_cell(self, error: BaseException | None) -> None:
        if self._channel.forked:
            os._exit(0)
        if error is not None and not (isinstance(error, SystemExit) and not error.code):
            self._channel.error(failures.describe(error, self._home, self._shell.cell_names))
        self._interruptibly(partial(figures.album.end_cell, keep_open=self._job.script))
        self._collect(self._collector.after_cell)
        if (opened := tuple(sorted(places.opened))) != self._opened:
            self._opened = opened
            self._channel.send(Marked(task="", role="opened", cell=self._cell, value=Words(words=opened)))

    def _collect(self, look: Callable[[dict[str, object], int], object]) -> None:
        error = self._interruptibly(lambda: look(self._shell.user_ns, self._cell))
        if isinstance(error, MemoryError):
            self._channel.error(failures.describe(error, self._home, {}))
        elif isinstance(error, Exception):
            self._channel.fault("".join(traceback.format_exception(error)))

    def _interruptibly(self, work: Callable[[], object]) -> BaseException | None:
        """Do `work`, and give what it raised. An interrupt is told to the host here, and not given."""
        signal.signal(signal.SIGINT, self._on_interrupt)
        step, raised = object(), None
        try:
            try:
                self._step = step
                work()
            finally:
                self._step = None
        except BaseException as error:
            raised = error
        if self._interrupted is not step:
            return raised
        # Also when the cell caught the interrupt and ended by itself, as scikit-learn's training does.
        self._channel.error(CellError(name=TIMEOUT, text="", traceback=self._where))
        return None

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        if self._step is None or self._channel.forked:
            return
        if self._interrupted is not self._step:
            self._interrupted = self._step
            self._where = failures.stack(traceback.extract_stack(frame), self._home, self._shell.cell_names)
            threading.Thread(target=self._insist, args=(self._step,), daemon=True).start()
            self._channel.interrupt()
        elif not self._channel.writing:
            self._leave_behind()

    def _insist(self, step: object) -> None:
        cpu, wall = time.process_time(), time.monotonic()
        while self._step is step:
            if time.process_time() - cpu > PATIENCE / 2 or (
                time.monotonic() - wall > PATIENCE and time.process_time() - cpu < PATIENCE / 20
            ):
                interrupt_main_thread()
            time.sleep(0.1)

    def _leave_behind(self) -> NoReturn:
        """No exception ends a loop that swallows them all, so the other cells run on top of it."""
        self._step = None
        try:
            self._channel.error(CellError(name=TIMEOUT, text="", traceback=self._where))
            if torch := sys.modules.get("torch"):
                torch.set_grad_enabled(True)
            self._close_cell(None)
            self._run_rest()
        except Exception:
            self._channel.fault(traceback.format_exc())
        self._channel.end()

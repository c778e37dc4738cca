"""The job's end of the event stream."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from json import dumps
from os import _exit, getpid, write
from typing import NoReturn

from grader.evidence import CellError, Marked, Scaler, Snapshot
from grader.worker.protocol import MARK, MAX_EVENT, shortened


class Channel:
    def __init__(self, events: int) -> None:
        self._events = events
        self._pid = getpid()
        # Copies, since a student may close or redirect the originals.
        self._streams = (os.dup(1), os.dup(2))
        self._marks = 0
        self._lock = threading.RLock()
        self._writer: int | None = None
        self._postponed = False

    @property
    def forked(self) -> bool:
        """Whether this is a child of the job's process, which must not speak for it."""
        return getpid() != self._pid

    def interrupt(self) -> None:
        """Raise `KeyboardInterrupt`, but not in the middle of a line."""
        if self._writer != threading.get_ident():
            raise KeyboardInterrupt
        self._postponed = True

    @property
    def writing(self) -> bool:
        return self._writer is not None

    def cell(self, number: int, source: str) -> None:
        self._placed(event="cell", cell=number, source=shortened(source))

    def output(self, kind: str, data: str, cell: int | None = None) -> None:
        self._placed(event="output", kind=kind, data=data, cell=cell)

    def clear(self) -> None:
        self._placed(event="clear")

    def error(self, error: CellError) -> None:
        self._event(event="error", **error.model_dump())

    def fault(self, text: str) -> None:
        self._event(event="fault", text=shortened(text))

    def send(self, record: Snapshot | Scaler | Marked) -> None:
        line = record.model_dump_json().encode()
        if len(line) >= MAX_EVENT and isinstance(record, Snapshot):
            problem = f"more than {MAX_EVENT >> 20} MB of weights"
            self.send(record.model_copy(update={"network": None, "sample": None, "problem": problem}))
        elif len(line) < MAX_EVENT:
            self._line(line)

    def end(self) -> NoReturn:
        _flush()
        self._event(event="end")
        _exit(0)

    def _placed(self, **fields: object) -> None:
        if self.forked:
            return
        with self._whole():
            _flush()
            self._marks += 1
            for stream in self._streams:
                with suppress(OSError):
                    write(stream, MARK % self._marks)
            self._write(_encoded(fields))

    def _event(self, **fields: object) -> None:
        self._line(_encoded(fields))

    def _line(self, line: bytes) -> None:
        if not self.forked:
            with self._whole():
                self._write(line)

    def _write(self, line: bytes) -> None:
        data = memoryview(line + b"\n")
        while data:
            data = data[write(self._events, data) :]

    @contextmanager
    def _whole(self) -> Iterator[None]:
        with self._lock:
            self._writer = threading.get_ident()
            try:
                yield
            finally:
                self._writer = None
            if self._postponed:
                self._postponed = False
                raise KeyboardInterrupt


def _encoded(fields: dict[str, object]) -> bytes:
    return dumps(fields, ensure_ascii=False).encode("utf-8", "replace")


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with suppress(Exception):
            stream.flush()  # type: ignore[union-attr]

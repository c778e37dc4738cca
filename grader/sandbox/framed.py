"""The host's end of the channel to a forking worker, and such a worker as a process of this machine."""

import json
import math
import subprocess
import tempfile
import threading
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import psutil
from pydantic import ValidationError

from grader.sandbox.kind import LostError, Worker
from grader.sandbox.order import Order
from grader.sandbox.reader import Reader
from grader.worker import protocol
from grader.worker.meter import longest
from grader.worker.protocol import CHUNK, HEADER, Ending, frame

SILENCE = 300
"""Seconds without a frame after which a worker counts as hung. It pulses, but not while importing."""
LAST_WORDS = 2000


class Framed(Worker):
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._silent: int | None = None
        self._left = math.inf
        """Seconds until the job must have ended. The worker shares its uid, so its watch is not relied on."""
        self._gone = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    @abstractmethod
    def _receive(self) -> bytes:
        """The next bytes, or none once the worker has ended."""

    @abstractmethod
    def _send(self, data: bytes) -> None: ...

    @abstractmethod
    def _last_words(self) -> str: ...

    def ready(self) -> None:
        if self._frame()[0] != protocol.READY:
            raise LostError

    def run(self, order: Order, reader: Reader) -> Ending:
        limits = order.job.limits
        terms = {"imports": order.imports, "seconds": limits.seconds, "memory_mb": limits.memory_mb}
        size, pieces = order.parcel()
        self._silent, self._left = 0, SILENCE + longest(limits.seconds)
        try:
            self._send(frame(protocol.ORDER, json.dumps(terms).encode()) + HEADER.pack(protocol.PARCEL, size))
            for piece in pieces:
                self._send(piece)
                self._silent = 0
        except ConnectionError:
            raise LostError(self._last_words()) from None
        while True:
            kind, payload = self._frame()
            if kind == protocol.DONE:
                self._left = math.inf
                try:
                    return Ending.model_validate_json(payload)
                except ValidationError as error:
                    raise LostError(str(error)) from None
            if kind in (protocol.EVENTS, protocol.STDOUT, protocol.STDERR):
                reader.feed(kind, payload)

    def _frame(self) -> tuple[bytes, bytes]:
        self._silent = 0
        kind, size = HEADER.unpack(self._exactly(HEADER.size))
        if size > CHUNK:
            raise LostError(self._last_words())
        payload = self._exactly(size)
        self._silent = None
        return kind, payload

    def _exactly(self, size: int) -> bytes:
        while len(self._buffer) < size:
            if not (data := self._receive()):
                raise LostError(self._last_words())
            self._buffer += data
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    def _watch(self) -> None:
        # Ticks and not a clock, so that a laptop that was shut is not a hung worker.
        while not self._gone.wait(1):
            if (silent := self._silent) is not None:
                self._silent = silent + 1
            self._left -= 1
            if self._left < 0 or (silent or 0) > SILENCE:
                self.abort()


class Child(Framed):
    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], tidy: Callable[[], None] | None = None
    ) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._tidy = tidy
        # Its own session: Ctrl-C is for the host, and the job gets no terminal.
        self._process = subprocess.Popen(
            command,
            env=environment,
            cwd="/",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            bufsize=0,
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        super().__init__()

    def _receive(self) -> bytes:
        return self._output.read(1 << 16)

    def _send(self, data: bytes) -> None:
        view = memoryview(data)
        while view:
            view = view[self._input.write(view) :]

    def _last_words(self) -> str:
        self._log.seek(max(self._log.seek(0, 2) - LAST_WORDS, 0))
        return self._log.read().decode("utf-8", "replace")

    def abort(self) -> None:
        kill_tree(self._process)

    def close(self) -> None:
        self._gone.set()
        self._input.close()
        self._output.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.abort()
        self._process.wait()
        self._log.close()
        if self._tidy:
            self._tidy()


def kill_tree(process: "subprocess.Popen[bytes]") -> None:
    """Descendants first, for as long as any lives: once their reaper is dead they cannot be found."""
    for _ in range(100):
        if process.poll() is not None:
            return
        alive = False
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    alive |= child.status() != psutil.STATUS_ZOMBIE
                    child.kill()
        if not alive:
            break
    process.kill()

"""A job in a process of its own, watched by the host: for systems that cannot fork."""

import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import psutil

from grader.sandbox.framed import kill_tree
from grader.sandbox.kind import LostError, Worker
from grader.sandbox.order import Order
from grader.sandbox.reader import Reader
from grader.worker import protocol
from grader.worker.meter import POLL, Meter
from grader.worker.protocol import CHUNK, Ending
from grader.worker.start import EVENTS, PARCEL


class Spawned(Worker):
    reusable = False

    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], scratch: Path, tidy: Callable[[], None]
    ) -> None:
        self._scratch, self._tidy = scratch, tidy
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, env=environment, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._input = self._process.stdin
        self._seen: set[psutil.Process] = set()
        self._printed: queue.SimpleQueue[tuple[bytes, bytes]] = queue.SimpleQueue()
        # Threads, as Windows cannot wait on several pipes at once.
        self._readers = [
            threading.Thread(target=self._read, args=stream, daemon=True)
            for stream in ((protocol.STDOUT, self._process.stdout), (protocol.STDERR, self._process.stderr))
        ]
        for thread in self._readers:
            thread.start()

    def _read(self, kind: bytes, stream: IO[bytes]) -> None:
        total = 0
        with stream:
            while data := stream.read(1 << 16):
                if total < protocol.MAX_PRINTED:
                    self._printed.put((kind, data))
                total += len(data)

    def ready(self) -> None:
        while not (self._scratch / EVENTS).exists():
            if self._process.poll() is not None:
                self._readers[1].join(1)
                raise LostError(
                    b"".join(data for _, data in self._drained()).decode("utf-8", "replace")[-2000:]
                )
            time.sleep(0.01)

    def _drained(self) -> list[tuple[bytes, bytes]]:
        return [self._printed.get() for _ in range(self._printed.qsize())]

    def _tree(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            root = psutil.Process(self._process.pid)
            self._seen.update(tree := [root, *root.children(recursive=True)])
            return tree
        return []

    def run(self, order: Order, reader: Reader) -> Ending:
        with (self._scratch / PARCEL).open("wb") as parcel:
            parcel.writelines(order.parcel()[1])
        tree, limits = self._tree(), order.job.limits
        meter = Meter(limits.seconds, limits.memory_mb, Meter.cpu_of(tree))
        with (self._scratch / EVENTS).open("rb", buffering=0) as events:
            self._input.write(b"!")
            polls = 0
            while self._running():
                self._relay(events, reader)
                polls += 1
                tree = self._tree() if polls % 10 == 1 else tree
                verdict = meter.read(tree)
                if verdict == "kill":
                    self.abort()
                elif verdict == "interrupt":
                    self._interrupt()
            self.abort()
            for thread in self._readers:
                thread.join(1)
            self._relay(events, reader)
        return Ending(status=self._process.returncode, breach=meter.breach, cpu_seconds=meter.cpu)

    def _running(self) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(POLL)
        return self._process.returncode is None

    def _relay(self, events: IO[bytes], reader: Reader) -> None:
        while data := events.read(CHUNK):
            reader.feed(protocol.EVENTS, data)
        for kind, data in self._drained():
            reader.feed(kind, data)

    def _interrupt(self) -> None:
        if sys.platform == "win32":
            with suppress(OSError):
                self._input.write(b"!")
        else:
            self._process.send_signal(signal.SIGINT)

    def abort(self) -> None:
        kill_tree(self._process)
        for process in list(self._seen):
            with suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        self.abort()
        self._process.wait()
        self._input.close()
        self._tidy()

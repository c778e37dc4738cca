"""The worker's first process: it holds the libraries warm, forks each job and watches it. Linux only.

A job inherits this process's memory, so nothing of any job may enter the heap: parcels and output pass
through a mapping that is dropped before the next fork.
"""

import ctypes
import json
import mmap
import os
import resource
import select
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from grader.worker import hygiene, protocol, warm
from grader.worker.meter import POLL, Meter
from grader.worker.protocol import CHUNK, HEADER, Ending, frame
from grader.worker.start import Setup, start_job, unpack

PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 4, 36, 38


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _become(uid: int, processes: int) -> None:
    os.setgroups([])
    os.setresgid(uid, uid, uid)
    os.setresuid(uid, uid, uid)
    _prctl(PR_SET_NO_NEW_PRIVS, 1)
    _limit(resource.RLIMIT_NPROC, processes)


def _limit(kind: int, most: int) -> None:
    # A limit that is lower already stays.
    with suppress(ValueError):
        resource.setrlimit(kind, (most, most))


def _reaped_cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class Server:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.folders = [setup.scratch, *setup.shared]
        self.orders, self.answers = os.dup(0), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        if setup.uid is not None and hygiene.alone():
            _become(setup.uid, setup.processes)
        elif setup.own_count:
            _limit(resource.RLIMIT_NPROC, setup.processes)
        _limit(resource.RLIMIT_CORE, 0)
        # Not dumpable: a job of the same uid can neither trace this process nor open its descriptors.
        _prctl(PR_SET_DUMPABLE, 0)
        _prctl(PR_SET_CHILD_SUBREAPER, 1)

    def serve(self) -> None:
        try:
            self._send(protocol.READY)
            while self._serve_one():
                self._send(protocol.READY)
        except (EOFError, BrokenPipeError):
            pass
        finally:
            hygiene.reap_all()
            hygiene.wipe(self.folders)

    def _serve_one(self) -> bool:
        order = json.loads(self._read(HEADER.unpack(self._read(HEADER.size))[1]))
        if warm.load(order["imports"]):
            hygiene.wipe(self.folders)
        # Process 1 gets no signal for which it has no handler.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        before = hygiene.state(self.folders)
        ending = self._run(self._take_parcel(), order["seconds"], order["memory_mb"])
        self._send(protocol.DONE, ending.model_dump_json().encode())
        hygiene.wipe(self.folders)
        return hygiene.state(self.folders) == before

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := os.read(self.orders, size - len(data))):
                raise EOFError
            data += more
        return data

    def _send(self, kind: bytes, payload: bytes = b"") -> None:
        _write(self.answers, memoryview(frame(kind, payload)))

    def _take_parcel(self) -> int:
        left = HEADER.unpack(self._read(HEADER.size))[1]
        # Pythons from conda lack `os.memfd_create`. 1 is `MFD_CLOEXEC`.
        parcel = int(ctypes.CDLL(None).memfd_create(b"parcel", 1))
        buffer = memoryview(mmap.mmap(-1, CHUNK))
        while left:
            if not (size := os.readv(self.orders, [buffer[:left]])):
                raise EOFError
            _write(parcel, buffer[:size])
            left -= size
        return parcel

    def _run(self, parcel: int, seconds: float, memory_mb: int) -> Ending:
        readers, writers = zip(os.pipe(), os.pipe(), os.pipe(), strict=True)
        meter = Meter(seconds, memory_mb, spent := _reaped_cpu())
        sys.stdout.flush()
        if not (pid := os.fork()):
            self._be_job(parcel, readers, writers)
        for descriptor in (parcel, *writers):
            os.close(descriptor)
        relay = Relay(
            dict(zip(readers, (protocol.EVENTS, protocol.STDOUT, protocol.STDERR), strict=True)), self
        )
        status = self._watch(pid, relay, meter)
        hygiene.reap_all()
        relay.drain()
        return Ending(status=status, breach=meter.breach, cpu_seconds=max(meter.cpu, _reaped_cpu() - spent))

    def _be_job(self, parcel: int, readers: tuple[int, ...], writers: tuple[int, ...]) -> NoReturn:
        try:
            events, out, err = writers
            os.dup2(out, 1)
            os.dup2(err, 2)
            for descriptor in (self.orders, self.answers, out, err, *readers):
                os.close(descriptor)
            os.setsid()
            if self.setup.uid is not None and os.getuid() == 0:
                # Some programs reopen their descriptors by name.
                for descriptor in (events, 1, 2):
                    os.fchown(descriptor, self.setup.uid, self.setup.uid)
                _become(self.setup.uid, self.setup.processes)
                _limit(resource.RLIMIT_FSIZE, self.setup.disk_mb << 20)
            _prctl(PR_SET_DUMPABLE, 1)
            with suppress(OSError):
                Path("/proc/self/oom_score_adj").write_bytes(b"1000")
            start_job(lambda: unpack(parcel, self.setup.home), self.setup, events)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _watch(self, pid: int, relay: "Relay", meter: Meter) -> int:
        polls, due = 0, time.monotonic() + POLL
        processes = []
        while True:
            # The pipes close just before the job can be reaped; a child of its own may keep them open.
            relay.move(max(due - time.monotonic(), 0) if relay.open else 0.002)
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                if ended[0] == pid:
                    return os.waitstatus_to_exitcode(ended[1])
            if time.monotonic() < due:
                continue
            # Outside a namespace, finding the job's processes means reading the whole machine's.
            if polls % (3 if hygiene.alone() else 10) == 0:
                processes = hygiene.job_processes()
            verdict = meter.read(processes, _reaped_cpu())
            if verdict == "interrupt":
                os.kill(pid, signal.SIGINT)
            elif verdict == "kill":
                hygiene.kill_job()
            polls, due = polls + 1, time.monotonic() + POLL
            if polls % 10 == 0:
                self._send(protocol.PULSE)


class Relay:
    """Copies the job's three pipes to the host, in frames that the job cannot forge."""

    def __init__(self, kinds: dict[int, bytes], server: Server) -> None:
        self.open = kinds
        self._server = server
        self._moved = dict.fromkeys(kinds, 0)
        self._buffer = memoryview(mmap.mmap(-1, HEADER.size + CHUNK))

    def move(self, timeout: float) -> bool:
        ready = select.select([*self.open, self._server.orders], [], [], timeout)[0]
        for pipe in ready:
            # The host says nothing during a job, so it has gone, or wants the job ended.
            if pipe == self._server.orders:
                raise EOFError
            size = os.readv(pipe, [self._buffer[HEADER.size :]])
            if not size:
                del self.open[pipe]
            elif self.open[pipe] == protocol.EVENTS or self._moved[pipe] < protocol.MAX_PRINTED:
                self._moved[pipe] += size
                HEADER.pack_into(self._buffer, 0, self.open[pipe], size)
                _write(self._server.answers, self._buffer[: HEADER.size + size])
        return bool(ready)

    def drain(self) -> None:
        while self.open and self.move(0):
            pass
        for pipe in self._moved:
            os.close(pipe)
        self._buffer.release()


def _write(descriptor: int, data: memoryview) -> None:
    while data:
        data = data[os.write(descriptor, data) :]

"""Starts R on driver.R, and turns the one stream that it prints into the job's text and events."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NoReturn

from grader.evidence import CellError, Marked, Scaler
from grader.job import Job
from grader.worker.channel import Channel
from grader.worker.protocol import CHUNK, MAX_EVENT, MAX_FIGURES, TIMEOUT
from grader.worker.r.networks import RModel
from grader.worker.r.order import order

EVENT = b"\x1e"
START = (
    "local({sys.source(file.path(Sys.getenv('GRADER_DRIVER'), 'driver.R'), environment()); main()},"
    " new.env(parent = baseenv()))"
)
SETTINGS = {
    "LC_ALL": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8",
    # The driver reads R's own messages.
    "LANGUAGE": "en",
    "TZ": "UTC",
    "R_ENABLE_JIT": "0",
}


def run(job: Job, home: Path, data: Path | None, events: int | Channel) -> NoReturn:
    folder = Path(tempfile.mkdtemp(prefix="r"))
    (folder / "figures").mkdir()
    (folder / "order.json").write_text(
        json.dumps(order(job, home, data, folder / "figures")), encoding="utf-8"
    )
    places = {"GRADER_DRIVER": str(Path(__file__).parent), "GRADER_ORDER": str(folder / "order.json")}
    r = subprocess.Popen(
        [os.environ.get("GRADER_R", "Rscript"), "--vanilla", "-e", START],
        env=os.environ | SETTINGS | places,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    signal.signal(
        signal.SIGINT, lambda *_: r.kill() if sys.platform == "win32" else r.send_signal(signal.SIGINT)
    )
    assert r.stdout is not None
    relay = Relay(job, events if isinstance(events, Channel) else Channel(events))
    relay.pass_on(r.stdout)
    _die_as(r.wait())


def _die_as(status: int) -> NoReturn:
    """The host words a crash from how the job's own process ended."""
    if status < 0:
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    os._exit(status)


def _pieces(stream: IO[bytes]) -> Iterator[bytes | dict[str, Any]]:
    for line in iter(partial(stream.readline, CHUNK), b""):
        text, mark, event = line.rpartition(EVENT)
        if mark and event.startswith(b'{"event":'):
            if not event.endswith(b"\n"):
                event += stream.readline(MAX_EVENT)
            with suppress(ValueError, RecursionError):
                yield from (text, json.loads(event.decode(errors="replace")))
                continue
        yield line


class Relay:
    def __init__(self, job: Job, channel: Channel) -> None:
        self._channel, self._script = channel, job.script
        self._shapes = [r.probes.shape[1:] for r in job.requests if r.probes is not None]
        self._shapes += [shape for request in job.requests for shape in request.shapes]
        self._figures = 0

    def pass_on(self, stream: IO[bytes]) -> None:
        """Returns only if R died."""
        pieces, before = _pieces(stream), b""
        for piece in pieces:
            if isinstance(piece, dict):
                break
            before = (before + piece)[-2000:]
        else:
            self._channel.fault(f"R did not start: {before.decode(errors='replace').strip()}")
            self._channel.end()
        for piece in pieces:
            if isinstance(piece, bytes):
                _write(1, piece)
                continue
            # The student's code can print what looks like an event.
            with suppress(ValueError, KeyError, TypeError):
                self._event(piece)

    def _event(self, event: dict[str, Any]) -> None:
        match event["event"]:
            case "cell":
                self._channel.cell(event["cell"], event["source"] if self._script else "")
            case "stderr":
                _write(2, str(event["text"]).encode(errors="replace"))
            case "figure" if self._figures < MAX_FIGURES:
                self._figures += 1
                self._channel.output("png", event["data"], event["cell"])
            case "error":
                self._channel.error(CellError.model_validate(event["error"]))
            case "interrupted":
                self._channel.error(CellError(name=TIMEOUT, text=""))
            case "model":
                self._channel.send(RModel.model_validate(event).snapshot(self._shapes))
            case "scaler" | "marked" as kind:
                self._channel.send((Scaler if kind == "scaler" else Marked).model_validate(event))
            case "end":
                self._channel.end()


def _write(stream: int, data: bytes) -> None:
    while data:
        data = data[os.write(stream, data) :]

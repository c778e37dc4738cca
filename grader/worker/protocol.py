"""What the host, a worker and a job say to each other.

**Frames** pass between the host and the worker's first process, on its standard input and output:
one byte of kind, eight of length (big-endian), then the payload. No job holds this channel.

    host    ORDER {"imports", "seconds", "memory_mb"}
            PARCEL: the `Job` as a line of JSON, a line `[[name, size], ...]`, then the files' bytes
    worker  READY once; then for each order any number of EVENTS, STDOUT, STDERR (the job's bytes,
            cut anywhere) and PULSE, then DONE (an `Ending`), and READY again if it is fit for another job

**Events** are written by the job, in any language, as lines of UTF-8 JSON. Nothing in them is trusted.

    {"event": "cell", "cell": 3, "source": "..."}      a cell starts; only a script's needs `source`
    {"event": "output", "kind": "png", "data": "..."}  an `Output` of the current cell, or of `cell`
    {"event": "clear"}                                 the current cell's outputs so far are dropped
    {"event": "error", "name": "...", "text": "..."}   the current cell's `CellError`
    {"event": "snapshot" | "scaler" | "marked", ...}   as in `grader.evidence`
    {"event": "fault", "text": "..."}                  our own code failed: the run is a `grader-error`
    {"event": "end"}                                   the last line; without it the job died

What the job prints goes to its standard output and error as it is. To place that text, the job writes
`MARK % n` to both just before its n-th `cell`, `output` or `clear` event, counted from 1.

At the time limit the job gets SIGINT: it ends the current cell with the error `TIMEOUT`, sends what has
been trained, and goes on. A second SIGINT comes after the grace, and SIGKILL soon after that.
"""

import struct
from typing import Literal

from grader.base import Frozen

HEADER = struct.Struct(">cQ")
ORDER, PARCEL = b"O", b"P"
READY, EVENTS, STDOUT, STDERR, PULSE, DONE = b"R", b"E", b"1", b"2", b".", b"D"
CHUNK = 1 << 20
"""The longest frame that a worker sends."""

MARK = b"\x1e#%d\x1e"

MAX_EVENT = 176 << 20
"""Bytes in one event: a network of 30 million float32 weights."""
MAX_PRINTED = 16 << 20
"""Bytes read from each of the job's two streams; the rest is thrown away."""
MAX_TEXT = 40_000
"""Characters in one output, error or statement."""
MAX_FIGURES = 100

TIMEOUT, OUT_OF_MEMORY, CRASH, NO_KEYBOARD = "Timeout", "OutOfMemory", "Crash", "NoKeyboard"
"""The names of the `CellError`s that are not the student's own exceptions."""

Breach = Literal["", "time", "wall", "memory"]


class Ending(Frozen):
    """How a job ended, as seen from outside it."""

    status: int = 0
    """The exit status, or minus the signal."""
    breach: Breach = ""
    """The first limit that was passed."""
    cpu_seconds: float = 0


def frame(kind: bytes, payload: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


def shortened(text: str, most: int = MAX_TEXT) -> str:
    """The two ends of a long text: a log's first and last lines are the ones that are read."""
    return text if len(text) <= most else f"{text[: most // 2]}\n[…]\n{text[-(most // 2) :]}"

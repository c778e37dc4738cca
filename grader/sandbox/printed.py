"""What a job printed, as a terminal would have left it, and no more than a report can show."""

import re
from collections import defaultdict

from grader.worker.protocol import MAX_PRINTED, MAX_TEXT, shortened

MARK = re.compile(rb"\x1e#(\d{1,9})\x1e")
HALF_MARK = re.compile(rb"\x1e(?:#\d{0,9})?\Z")
ESCAPE = re.compile(r"\x1b(?:\[[0-?]{0,40}[ -/]{0,4}[@-~])?")
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
HELD = 4 * MAX_TEXT
MAX_SLOTS = 100_000


def redrawn(data: bytes) -> bytes:
    """Each line as it was last drawn. A progress bar goes back by a carriage return or by backspaces."""
    if b"\r" not in data and b"\b" not in data:
        return data
    lines = []
    for line in data.replace(b"\b", b"\r").split(b"\n"):
        kept = line.rstrip(b"\r")
        # The return at the very end stays: what it overwrites with has yet to come.
        lines.append(kept[kept.rfind(b"\r") + 1 :] + (b"\r" if kept != line else b""))
    return b"\n".join(lines)


def plain(text: str) -> str:
    return CONTROL.sub("", ESCAPE.sub("", text))


class Printed:
    """One of a job's two streams, cut at its marks."""

    def __init__(self) -> None:
        self._slots: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._mark: int | None = None
        self._pending = b""
        self._read = 0

    def feed(self, data: bytes, current: int) -> None:
        """`current` is where the text goes if the job writes no marks."""
        if self._read >= MAX_PRINTED:
            return
        self._read += len(data)
        *pieces, tail = MARK.split(self._pending + data)
        for text, number in zip(pieces[::2], pieces[1::2], strict=True):
            self._add(text, current)
            self._mark = min(int(number), MAX_SLOTS)
        cut = half.start() if (half := HALF_MARK.search(tail, max(len(tail) - 12, 0))) else len(tail)
        self._add(tail[:cut], current)
        self._pending = tail[cut:]

    def _add(self, text: bytes, current: int) -> None:
        if not text:
            return
        held = self._slots[current if self._mark is None else self._mark]
        held += text
        if len(held) > 2 * HELD:
            held[:] = redrawn(bytes(held))
            # Both ends stay longer than what is shown, so the cut is announced by `shortened`.
            del held[HELD // 2 : -HELD // 2]

    def text(self, slot: int) -> str:
        data = redrawn(bytes(self._slots.get(slot, b"")))
        return shortened(plain(data.decode("utf-8", "replace")))

"""Turns a job's bytes into `Evidence`. Every limit is applied while reading, and nothing is believed."""

import re
import signal
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from grader.base import Frozen
from grader.evidence import Cell, CellError, Evidence, Marked, Outcome, Output, Scaler, Snapshot
from grader.job import Job
from grader.sandbox.printed import MAX_SLOTS, Printed, plain
from grader.worker import protocol
from grader.worker.protocol import MAX_EVENT, MAX_FIGURES, MAX_TEXT, Ending, shortened

MAX_STREAM = 2 << 30
MAX_KEPT = 256 << 20
"""Bytes of snapshots, scalers and marked values; beyond it the largest give way."""
MAX_RECORDS = 5000
MAX_EVENTS = MAX_SLOTS
MAX_ITEMS = 250_000
"""JSON values in one event. An array travels as one string; a parsed value takes many times its text."""
MAX_ALL_ITEMS = 8 * MAX_ITEMS
MAX_SHOWN = 2_000_000
"""Characters of text and HTML in a whole run."""
MAX_PICTURES = 24 << 20
MALFORMED = "MalformedEvidence"
PNG = re.compile(r"iVBORw0KGg[A-Za-z0-9+/]*={0,2}")


class Started(Frozen):
    event: Literal["cell"]
    cell: int = Field(ge=1, le=10**7)
    source: str = ""


class Shown(Output):
    event: Literal["output"]
    cell: int | None = None


class Raised(CellError):  # noqa: N818
    event: Literal["error"]


class Word(Frozen):
    event: Literal["clear", "fault", "end"]
    text: str = ""


Record = Snapshot | Scaler | Marked
Event = Annotated[Started | Shown | Raised | Word | Record, Field(discriminator="event")]


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Event)


class RefusedError(Exception):
    """The job's stream is not one that our worker writes. What came before it stands."""


@dataclass
class Draft:
    source: str
    parts: list[Output | int] = field(default_factory=list)
    """Outputs, and the slots of the printed text between them."""
    error: CellError | None = None


class Reader:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._printed = {protocol.STDOUT: Printed(), protocol.STDERR: Printed()}
        self._line = bytearray()
        self._cells: dict[int, Draft] = {}
        self._cell: Draft | None = None
        self._records: list[tuple[int, Record]] = []
        self._slot = self._read = self._count = self._items = self._kept = 0
        self._figures = self._picture_bytes = self._shown = 0
        self._ended = False
        self._fault = self._refusal = ""

    def feed(self, kind: bytes, data: bytes) -> None:
        """Raises `RefusedError`, after which the job should be ended."""
        if kind != protocol.EVENTS:
            self._printed[kind].feed(data, self._slot)
            return
        self._read += len(data)
        *lines, rest = data.split(b"\n")
        for line in lines:
            self._line += line
            self._take(self._line)
            self._line = bytearray()
        self._line += rest
        if len(self._line) > MAX_EVENT or self._read > MAX_STREAM:
            raise self._refuse("too large")

    def _refuse(self, why: str) -> RefusedError:
        self._refusal = why
        return RefusedError(why)

    def _take(self, line: bytearray) -> None:
        items = line.count(b",") + line.count(b"[") + line.count(b"{")
        self._count += 1
        self._items += items
        if (
            len(line) > MAX_EVENT
            or items > MAX_ITEMS
            or self._items > MAX_ALL_ITEMS
            or self._count > MAX_EVENTS
        ):
            raise self._refuse("too large")
        try:
            event = _events().validate_json(line)
        except ValidationError as error:
            first = error.errors(include_url=False, include_input=False)[0]
            place = ".".join(map(str, first["loc"]))
            raise self._refuse(plain(f"{place}: {first['msg']}"[:300]).removeprefix(": ")) from None
        match event:
            case Started():
                self._start(event)
            case Shown():
                self._show(event)
            case Raised():
                self._raised(event)
            case Word():
                self._word(event)
            case _:
                self._keep(event, len(line))

    def _start(self, event: Started) -> None:
        if self._job.script:
            source = self._within_budget(event.source)
        elif event.cell <= len(self._job.cells):
            source = self._job.cells[event.cell - 1]
        else:
            raise self._refuse("no such cell")
        self._cell = self._cells.setdefault(event.cell, Draft(source))
        self._next_slot()

    def _next_slot(self) -> None:
        self._slot += 1
        if self._cell is not None:
            self._cell.parts.append(self._slot)

    def _within_budget(self, text: str) -> str:
        # Past the budget every piece still shows its two ends, which is where a result is printed.
        text = shortened(text, MAX_TEXT if self._shown < MAX_SHOWN else 200)
        self._shown += len(text)
        return text

    def _show(self, event: Shown) -> None:
        cell = self._cells.get(event.cell or 0, self._cell)
        if event.kind == "png":
            self._figures += 1
            self._picture_bytes += len(event.data)
            fits = self._figures <= MAX_FIGURES and self._picture_bytes <= MAX_PICTURES
            data = event.data if fits and PNG.fullmatch(event.data) else ""
        else:
            data = self._within_budget(plain(shortened(event.data)))
        if cell is not None and data:
            cell.parts.append(Output(kind=event.kind, data=data))
        self._next_slot()

    def _raised(self, event: Raised) -> None:
        if self._cell is not None and (self._cell.error is None or event.name == protocol.TIMEOUT):
            self._cell.error = CellError(
                name=plain(event.name[:100]),
                text=self._within_budget(plain(shortened(event.text))),
                traceback=self._within_budget(plain(shortened(event.traceback))),
                missing_library=plain(event.missing_library[:100]),
            )

    def _word(self, event: Word) -> None:
        if event.event == "end":
            self._ended = True
        elif event.event == "fault":
            self._fault = self._fault or plain(shortened(event.text, 4000)) or "?"
        else:
            if self._cell is not None:
                self._cell.parts.clear()
            self._next_slot()

    def _keep(self, record: Record, size: int) -> None:
        if len(self._records) >= MAX_RECORDS:
            raise self._refuse("too large")
        self._records.append((size, record))
        self._kept += size
        while self._kept > MAX_KEPT:
            # Of equals the first goes, which is the least trained.
            index = max(range(len(self._records)), key=lambda i: self._records[i][0] >> 12)
            self._kept -= self._records.pop(index)[0]

    def evidence(self, ending: Ending, wall_seconds: float) -> Evidence:
        if not self._ended and (error := self._death(ending)):
            if self._cell is not None:
                self._cell.error = error
            elif not self._fault and not ending.breach:
                # No line of the student's has run.
                self._fault = f"{error.text}\n{self._printed[protocol.STDERR].text(0)[-2000:]}".strip()
        cells = tuple(
            Cell(cell=number, source=draft.source, outputs=self._outputs(draft), error=draft.error)
            for number, draft in self._cells.items()
        )
        records = [record for _, record in self._records]
        outcome = self._outcome(ending, cells)
        return Evidence(
            outcome=outcome,
            detail=self._fault if outcome == "grader-error" else "",
            # A kill that is not ours comes from a machine short of memory, which may pass.
            repeatable=outcome != "grader-error" and ending.breach != "wall" and not _killed(ending),
            script=self._job.script,
            cpu_seconds=ending.cpu_seconds,
            wall_seconds=wall_seconds,
            cells=cells,
            snapshots=tuple(r for r in records if isinstance(r, Snapshot)),
            scalers=tuple(r for r in records if isinstance(r, Scaler)),
            marked=tuple(r for r in records if isinstance(r, Marked)),
        )

    def _death(self, ending: Ending) -> CellError:
        if self._refusal:
            return CellError(name=MALFORMED, text=self._refusal)
        if ending.breach == "memory" or _killed(ending):
            return CellError(name=protocol.OUT_OF_MEMORY, text="")
        if ending.breach:
            return CellError(name=protocol.TIMEOUT, text="")
        names = {-int(number): number.name for number in signal.Signals}
        return CellError(name=protocol.CRASH, text=names.get(ending.status, f"exit({ending.status})"))

    def _outcome(self, ending: Ending, cells: tuple[Cell, ...]) -> Outcome:
        errors = {cell.error.name for cell in cells if cell.error}
        if self._fault:
            return "grader-error"
        if ending.breach in ("time", "wall"):
            return "timeout"
        if ending.breach or _killed(ending) or "MemoryError" in errors:
            return "out-of-memory"
        return "failed" if errors or self._refusal or not self._ended else "finished"

    def _outputs(self, draft: Draft) -> tuple[Output, ...]:
        outputs = []
        for part in draft.parts:
            if isinstance(part, Output):
                outputs.append(part)
                continue
            if text := self._printed[protocol.STDOUT].text(part):
                outputs.append(Output(kind="text", data=self._within_budget(text)))
            if text := self._printed[protocol.STDERR].text(part):
                outputs.append(Output(kind="stderr", data=self._within_budget(text)))
        return tuple(outputs)


def _killed(ending: Ending) -> bool:
    return ending.status == -9 and not ending.breach

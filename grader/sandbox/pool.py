"""Warm workers, kept per shape, as many as the cores and the memory allow."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from grader.base import digest
from grader.evidence import Evidence
from grader.i18n import _
from grader.sandbox.kind import Kind, LostError, Worker
from grader.sandbox.order import Order, Shape
from grader.sandbox.reader import Reader, RefusedError
from grader.worker.protocol import Ending

KEPT_PER_CORE = 4
"""Workers kept for each that may run: the three frameworks, and R."""


@dataclass(eq=False)
class Seat:
    shape: Shape
    worker: Worker | None = None
    busy: bool = True

    @property
    def memory_mb(self) -> int:
        return self.shape.idle_mb + (self.shape.memory_mb if self.busy else 0)


class Sandbox:
    def __init__(self, kind: Kind, workers: int, *, keep_warm: bool = False) -> None:
        self.kind = kind.name
        self.workers = max(workers, 1)
        """The most jobs that run at once; fewer do when their limits would not fit in memory."""
        self._kind = kind
        self._keep_warm = keep_warm
        self._memory_mb = kind.memory_mb()
        self._seats: list[Seat] = []
        """The least recently used first."""
        self._changed = threading.Condition()
        self._preparing = threading.Lock()
        self._closed = False

    @cached_property
    def environment(self) -> str:
        return digest(self.kind, self._kind.fingerprint())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End every worker. A run under way in another thread comes back as a `grader-error`."""
        with self._changed:
            self._closed = True
            seats = [(seat.worker, seat.busy) for seat in self._seats if seat.worker]
            self._seats = [seat for seat in self._seats if seat.busy]
            self._changed.notify_all()
        endings = [threading.Thread(target=worker.abort if busy else worker.close) for worker, busy in seats]
        for thread in endings:
            thread.start()
        for thread in endings:
            thread.join()
        with self._changed:
            self._changed.wait_for(lambda: not self._seats, timeout=30)
        self._kind.close()

    def run(self, order: Order) -> Evidence:
        """Raises `GraderError` only where no job could run, as when the image cannot be built."""
        try:
            shape = order.shape
        except OSError as error:
            return _our_fault(str(error))
        with self._preparing:
            if not self._closed and (instead := self._kind.prepare(shape)):
                return instead
        evidence = self._attempt(order)
        # A stall or a lost worker may be chance, and a new worker rules out what the old one had gathered.
        return evidence if evidence.repeatable or self._closed else self._attempt(order)

    def warm(self, order: Order) -> None:
        """Have a worker of this order's shape waiting."""
        with suppress(LostError, OSError):
            with self._preparing:
                if self._kind.prepare(order.shape):
                    return
            seat = self._take_seat(order.shape)
            try:
                seat.worker = seat.worker or self._kind.start(order)
            finally:
                self._leave(seat, keep=True)

    def _attempt(self, order: Order) -> Evidence:
        seat, keep = None, False
        try:
            seat = self._take_seat(order.shape)
            worker = self._ready(seat, order)
            reader, began = Reader(order.job), time.monotonic()
            try:
                ending = worker.run(order, reader)
            except RefusedError:
                return reader.evidence(Ending(), time.monotonic() - began)
            evidence = reader.evidence(ending, time.monotonic() - began)
            keep = worker.reusable and evidence.repeatable
            return _our_fault("") if self._closed else evidence
        except (LostError, OSError) as error:
            return _our_fault(str(error))
        finally:
            if seat is not None:
                self._leave(seat, keep=keep)
                if self._keep_warm and not keep:
                    self.warm(order)

    def _ready(self, seat: Seat, order: Order) -> Worker:
        if seat.worker is not None:
            try:
                seat.worker.ready()
                return seat.worker
            except LostError:
                # It found that its last job had left a trace.
                seat.worker.close()
                seat.worker = None
        seat.worker = self._kind.start(order)
        if self._closed:
            raise LostError
        seat.worker.ready()
        return seat.worker

    def _take_seat(self, shape: Shape) -> Seat:
        need = shape.idle_mb + shape.memory_mb

        def room() -> bool:
            busy = [seat.memory_mb for seat in self._seats if seat.busy]
            return (
                self._closed or not busy or (len(busy) < self.workers and sum(busy) + need <= self._memory_mb)
            )

        with self._changed:
            self._changed.wait_for(room)
            if self._closed:
                raise LostError
            seat = next((s for s in reversed(self._seats) if not s.busy and s.shape == shape), Seat(shape))
            seat.busy = True
            self._seats = [*(s for s in self._seats if s is not seat), seat]
            surplus = []
            for idle in [s for s in self._seats if not s.busy]:
                crowded = len(self._seats) > self.workers * KEPT_PER_CORE
                if crowded or sum(s.memory_mb for s in self._seats) > self._memory_mb:
                    self._seats.remove(idle)
                    surplus.append(idle.worker)
        for worker in filter(None, surplus):
            worker.close()
        return seat

    def _leave(self, seat: Seat, *, keep: bool) -> None:
        with self._changed:
            if keep and seat.worker is not None and not self._closed:
                seat.busy = False
                self._changed.notify_all()
                return
        try:
            if seat.worker is not None:
                seat.worker.close()
        finally:
            with self._changed:
                self._seats.remove(seat)
                self._changed.notify_all()


def _our_fault(said: str) -> Evidence:
    detail = f"{_('The worker stopped before the run ended.')}\n{said}".strip()
    return Evidence(outcome="grader-error", detail=detail, repeatable=False)

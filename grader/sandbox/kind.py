"""What every kind of sandbox provides."""

from abc import ABC, abstractmethod
from typing import ClassVar

import psutil

from grader.evidence import Evidence
from grader.sandbox.order import Order, Shape
from grader.sandbox.reader import Reader
from grader.worker.protocol import Ending


class LostError(Exception):
    """A worker died, hung or never started. The text is what it said."""


class Worker(ABC):
    """Used by one thread at a time, but for `abort`."""

    @abstractmethod
    def ready(self) -> None:
        """Wait until the worker can take a job; raise `LostError` if it never will."""

    @abstractmethod
    def run(self, order: Order, reader: Reader) -> Ending: ...

    @abstractmethod
    def abort(self) -> None:
        """End the worker's processes now, from any thread."""

    @abstractmethod
    def close(self) -> None: ...

    reusable: ClassVar[bool] = True


class Kind(ABC):
    name: ClassVar[str]

    def __init__(self, packages: tuple[str, ...] = ()) -> None:
        self.packages = packages

    @abstractmethod
    def obstacle(self) -> str:
        """Why this kind cannot be used here, and the cure; empty if it can."""

    @abstractmethod
    def fingerprint(self) -> str:
        """Changes with all that could make the same job run differently."""

    @abstractmethod
    def prepare(self, shape: Shape) -> Evidence | None:
        """Install or build what such workers need, once. Evidence stands in for a run that cannot be."""

    @abstractmethod
    def start(self, order: Order) -> Worker:
        """Start a worker for orders of this one's shape, without waiting for it."""

    def memory_mb(self) -> int:
        """What all workers together may use."""
        return int(psutil.virtual_memory().available) >> 20

    def close(self) -> None:  # noqa: B027
        pass

"""Work spread over threads, each of which mostly waits for a sandbox."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def as_they_finish(work: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    """Starts the items in their order. An error or Ctrl-C drops those not begun, and waits for none."""
    # While one thread measures and saves, another keeps its worker busy.
    pool = ThreadPoolExecutor(2 * workers)
    try:
        yield from (future.result() for future in as_completed([pool.submit(work, item) for item in items]))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)

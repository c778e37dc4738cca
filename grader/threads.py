"""Work spread over threads, each of which mostly waits for a sandbox."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


@contextmanager
def started(work: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[Iterator[R]]:
    """Starts the items at once, in their order, and gives their results as they finish.

    An error or Ctrl-C drops those not begun, and waits for none.
    """
    # While one thread measures and saves, another keeps its worker busy.
    pool = ThreadPoolExecutor(2 * workers)
    try:
        yield (future.result() for future in as_completed([pool.submit(work, item) for item in items]))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def as_they_finish(work: Callable[[T], R], items: Iterable[T], workers: int) -> Iterator[R]:
    with started(work, items, workers) as results:
        yield from results


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        yield
        future.result()

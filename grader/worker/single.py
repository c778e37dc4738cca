"""A worker for systems without `fork`: it warms up, runs one job in its own process, and ends.

The host watches it. Parcel and events are files in the scratch folder, since Windows passes no extra pipes.
Each byte on standard input is a word from the host: the first starts the job, any other interrupts it.
"""

import os
import signal
import threading
from contextlib import suppress
from typing import NoReturn

import psutil

from grader.worker import warm
from grader.worker.start import EVENTS, PARCEL, Setup, start_job, unpack


def serve(setup: Setup) -> NoReturn:
    orders = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    warm.load(setup.imports)
    # The file tells the host that the worker is ready.
    events = os.open(
        setup.scratch / EVENTS, os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
    )
    if not os.read(orders, 1):
        os._exit(0)
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()
    start_job(lambda: unpack(setup.scratch / PARCEL, setup.home), setup, events)


def _listen(orders: int) -> None:
    while os.read(orders, 1):
        signal.raise_signal(signal.SIGINT)
    # The host has gone.
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)

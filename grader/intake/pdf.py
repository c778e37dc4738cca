"""A script that prints a line of JSON for each page of a PDF, so that the pages before a bad one count."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from typing import Any

PAGES = 100
MEMORY = 1 << 30
PAGE_CHARACTERS = 50_000


def _figures(page: Any, seen: set[int]) -> int:
    """Pictures and embedded drawings; a logo on every page counts once."""
    objects = page.get("/Resources", {})
    objects = objects.get_object().get("/XObject") if objects else None
    new = {reference.idnum for reference in dict(objects.get_object()).values()} - seen if objects else set()
    seen |= new
    return len(new)


def _stop_after(seconds: float) -> None:
    """CPU time, so that a busy machine counts the same words; and from inside, as the grader may be gone."""
    while time.process_time() < seconds:
        time.sleep(0.1)
    os._exit(1)


def main(path: str, seconds: float) -> None:
    threading.Thread(target=_stop_after, args=(seconds,), daemon=True).start()
    from pypdf import PdfReader

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses; pypdf's own limits on streams remain.
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 5,) * 2)
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    seen: set[int] = set()
    for page in islice(PdfReader(path).pages, PAGES):
        print(
            json.dumps({"text": page.extract_text()[:PAGE_CHARACTERS], "figures": _figures(page, seen)}),
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))

"""An address gives the course's or the hand-in's file of that name, and nothing else, sandbox or no."""

import io
from pathlib import Path
from typing import Any

from grader.worker.habits.patching import Wrapper, wrap
from grader.worker.habits.paths import is_url, places


def install() -> None:
    wrap("urllib.request", "OpenerDirector.open", _urlopen)
    wrap("requests.adapters", "HTTPAdapter.send", _send)


def refusal(url: str) -> str:
    return f"There is no network while grading, and {url} is not the course's data. Hand the file in as well."


def fetch(url: str) -> str:
    """The local file that stands for `url`."""
    if found := places.download(url):
        return found
    from urllib.error import URLError

    raise URLError(refusal(url))


def _urlopen(wrapped: Wrapper, /, fullurl: Any, *args: Any, **kwargs: Any) -> Any:
    from email.message import Message
    from urllib.response import addinfourl

    url = getattr(fullurl, "full_url", fullurl)
    if not is_url(url):
        return wrapped(fullurl, *args, **kwargs)
    data = Path(fetch(url)).read_bytes()
    headers = Message()
    headers["Content-Length"] = str(len(data))
    return addinfourl(io.BytesIO(data), headers, url, 200)


def _send(wrapped: Wrapper, /, request: Any, *args: Any, **kwargs: Any) -> Any:
    import requests

    found = places.download(request.url)
    if not found:
        raise requests.ConnectionError(refusal(request.url))
    data = Path(found).read_bytes()
    response = requests.Response()
    response.status_code, response.url, response.request = 200, request.url, request
    response.headers["Content-Length"] = str(len(data))
    response.raw, response.encoding = io.BytesIO(data), "utf-8"
    return response

"""Serving the review page to this computer alone."""

import secrets
import socket
from collections.abc import Callable
from urllib.parse import urlencode

from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from grader.course import Course
from grader.errors import GraderError
from grader.gradebook import Gradebook
from grader.i18n import _
from grader.review.app import create_app

HOST = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    def log(self, *line: object) -> None:
        """Requests hold the token and students' names."""


def open_server(
    book: Gradebook, course: Callable[[], Course | None], lab: str | None = None, port: int = 0
) -> tuple[BaseWSGIServer, str]:
    """A server that is listening, and the address to open."""
    query = "" if lab is None and book.labs() else "?" + urlencode({"lab": book.heading(lab).name})
    token = secrets.token_urlsafe(24)
    try:
        # Bound here, because Werkzeug ends the process when a port is taken.
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise GraderError(_("Port {port} is not free. Leave out --port to take any.", port=port)) from error
    with listener:
        app = create_app(book, course, token)
        server = make_server(HOST, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno())
        return server, f"http://{HOST}:{listener.getsockname()[1]}/{token}/{query}"

"""The review page's routes. Its address holds the token: a cookie would go to every other local port too."""

import secrets
import threading
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Flask, Response, abort, redirect, request, send_from_directory, url_for
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError
from werkzeug.wrappers import Response as Reply

from grader.base import Frozen
from grader.course import Course
from grader.errors import GraderError
from grader.gradebook import Gradebook
from grader.gradebook.marking import Decision, Marker, acceptable
from grader.gradebook.standing import OLD_MARKS
from grader.i18n import _
from grader.reports.pages import environment
from grader.reports.student import fragments
from grader.review.history import attempt_line, changes
from grader.review.publish import republish

HERE = Path(__file__).parent
NOTHING = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
# No script runs in the frame that holds a student's work. Being of our origin lets the page scroll it.
FRAME = "allow-same-origin allow-popups allow-popups-to-escape-sandbox"


class Change(Frozen):
    seen: str
    """The digest of the attempt on the teacher's screen."""
    decision: Decision | None = None
    """`None` undoes the last change."""


class Pages:
    def __init__(self, book: Gradebook, course: Callable[[], Course | None]) -> None:
        self._book, self._course = book, course
        self._writing = threading.Lock()

    def start(self) -> Reply:
        """The first result of the lab asked for, or else of the first lab with something pending."""
        labs = [self._marker().lab] if "lab" in request.args else [lab.name for lab in self._book.labs()]
        firsts = [(lab, Marker(self._book, lab, self._course()).standings()[0].graded.result) for lab in labs]
        lab, result = max(firsts, key=lambda first: first[1].pending)
        return redirect(url_for(".result", lab=lab, student=result.student))

    def result(self) -> Response:
        marker = self._marker()
        standing = marker.find(request.args["student"])
        attempts = self._book.attempts_of(marker.lab, standing.graded.submission.student, marker.course)
        nonce = secrets.token_urlsafe()
        policy = f"{NOTHING}; script-src 'nonce-{nonce}'; connect-src 'self'; frame-src 'self'"
        return _page(
            "review.html",
            policy,
            "frame-ancestors 'none'",
            nonce=nonce,
            frame=FRAME,
            labs=self._book.labs(),
            heading=self._book.heading(marker.lab),
            everyone=[one.graded for one in marker.standings()],
            standing=standing,
            attempts=[attempt_line(one) for one in attempts],
            changes=changes(marker, attempts),
            acceptable=acceptable,
            old_marks=OLD_MARKS,
        )

    def work(self) -> Response:
        marker = self._marker()
        graded = marker.find(request.args["student"]).graded
        drawn = fragments(self._book.heading(marker.lab), graded, self._book.store)
        parts = {"work": Markup(drawn.work), "notebook": Markup(drawn.notebook)}
        return _page("frame.html", NOTHING, f"frame-ancestors 'self'; sandbox {FRAME}", **parts)

    def write_up(self) -> Response:
        submission = self._marker().find(request.args["student"]).graded.submission
        name = request.args["name"]
        if submission.folder is None or name not in submission.write_ups:
            abort(404)
        return send_from_directory(submission.folder, name, as_attachment=True)

    def mark(self) -> dict[str, str]:
        try:
            change = TypeAdapter(Change).validate_json(request.get_data())
        except ValidationError:
            abort(400)
        marker = self._marker()
        student = marker.find(request.args["student"]).graded.submission.student
        with self._writing:
            if change.decision is None:
                self._book.undo(marker.lab, student)
            else:
                marker.decide(student, change.decision, seen=change.seen)
            try:
                republish(marker)
            except GraderError as error:
                return {"warning": str(error)}
        return {"message": _("Saved.") if change.decision else _("Undone.")}

    def _marker(self) -> Marker:
        return Marker(self._book, self._book.heading(request.args["lab"]).name, self._course())


def create_app(book: Gradebook, course: Callable[[], Course | None], token: str) -> Flask:
    """`course` is asked on every request, since the teacher may add an extension while reviewing."""
    app = Flask(__name__, static_folder=None)
    # Another site can point its own name at 127.0.0.1, but cannot hide that name.
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=2**20)
    pages, routes = Pages(book, course), Blueprint("review", __name__, url_prefix=f"/{token}")
    routes.get("/")(pages.start)
    routes.get("/result")(pages.result)
    routes.get("/work")(pages.work)
    routes.get("/write-up")(pages.write_up)
    routes.post("/mark")(pages.mark)
    app.register_blueprint(routes)

    @app.before_request
    def guard() -> Response | None:
        given = request.path.split("/")[1]
        if not secrets.compare_digest(given.encode("utf-8"), token.encode("utf-8")):
            return _plain(_("Open the address that “grader review” printed. It is new at every start."), 403)
        if request.method == "POST" and request.origin != request.host_url.removesuffix("/"):
            return _plain(_("Marks are taken only from the review page itself."), 403)
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", f"{NOTHING}; sandbox")
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    app.register_error_handler(GraderError, lambda error: _plain(str(error), 409))
    return app


def _plain(text: str, status: int) -> Response:
    return Response(text, status, mimetype="text/plain")


def _page(template: str, policy: str, framing: str, /, **values: object) -> Response:
    html = environment(HERE / "templates").get_template(template).render(values, policy=policy, url=url_for)
    return Response(html, headers={"Content-Security-Policy": f"{policy}; {framing}"})

"""A student's page. Its costly parts do not depend on the score, so they are drawn once and stored."""

from typing import Protocol, TypeVar

from markupsafe import Markup
from pydantic import BaseModel

from grader.base import Frozen, digest
from grader.measurements import Measurements, Transcript
from grader.reports.drawing import draw, draw_network
from grader.reports.pages import design, render
from grader.reports.transcript import blocks
from grader.results import Graded, Heading

M = TypeVar("M", bound=BaseModel)


class Products(Protocol):
    """What reports need of the gradebook's store."""

    def get(self, kind: type[M], key: str, /) -> M | None: ...

    def put(self, key: str, model: BaseModel, /) -> None: ...


class Fragments(Frozen):
    """Safe HTML; either part is empty when there is nothing to show."""

    work: str
    """Each task's network and pictures."""
    notebook: str


def fragments(heading: Heading, graded: Graded, store: Products) -> Fragments:
    key = digest(graded.key, design(), *heading.tasks, *heading.tasks.values())
    if drawn := store.get(Fragments, key):
        return drawn
    measured, transcript = store.get(Measurements, graded.key), store.get(Transcript, graded.key)
    work = notebook = ""
    if measured:
        tasks = {name: task for name, task in measured.tasks.items() if task.structure or task.pictures}
        work = render("work.html", heading=heading, tasks=tasks, draw=draw, draw_network=draw_network).strip()
    if transcript and transcript.cells:
        notebook = render("notebook.html", blocks=blocks(transcript), script=transcript.script)
    drawn = Fragments(work=str(work), notebook=str(notebook))
    if measured and transcript:
        store.put(key, drawn)
    return drawn


def page_stamp(heading: Heading, graded: Graded) -> str:
    submission = graded.submission
    return digest(design(), heading, graded.result, graded.key, submission.group, submission.entry)


def student_page(heading: Heading, graded: Graded, store: Products) -> str:
    drawn = fragments(heading, graded, store)
    return render(
        "student.html",
        stamp=page_stamp(heading, graded),
        heading=heading,
        graded=graded,
        work=Markup(drawn.work),
        notebook=Markup(drawn.notebook),
    )

"""Rewriting the reports after a mark."""

from grader.errors import GraderError
from grader.gradebook.marking import Marker
from grader.gradebook.publish import publish
from grader.i18n import _
from grader.results import Heading


def republish(marker: Marker, heading: Heading | None = None) -> None:
    try:
        publish(marker.book, heading or marker.book.heading(marker.lab), marker.course)
    except GraderError as error:
        text = _("The mark is saved, but the reports are not up to date. {cause}", cause=error)
        raise GraderError(text) from error

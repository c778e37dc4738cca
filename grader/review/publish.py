"""Keeping the reports in step with the marks."""

from grader.errors import GraderError
from grader.gradebook.marking import Marker
from grader.i18n import _
from grader.reports import write_reports
from grader.results import Heading


def publish(marker: Marker, heading: Heading | None = None) -> None:
    book = marker.book
    try:
        results = book.results(marker.lab, marker.course)
        write_reports(book.folder / marker.lab, heading or book.heading(marker.lab), results, book.store)
    except GraderError as error:
        text = _("The mark is saved, but the reports are not up to date. {cause}", cause=error)
        raise GraderError(text) from error

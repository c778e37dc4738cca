"""Keeping a lab's reports in step with the gradebook."""

from pathlib import Path
from typing import TYPE_CHECKING

from grader.gradebook.book import Gradebook
from grader.reports import write_reports
from grader.results import Graded, Heading

if TYPE_CHECKING:
    from grader.course import Course

TRIES = 5


def publish(book: Gradebook, heading: Heading, course: "Course | None") -> tuple[Path, list[Graded]]:
    """Write the reports, and give the class page and the results in it.

    Another command may save a mark meanwhile, and its reports must not be left replaced by older ones.
    """
    for _try in range(TRIES):
        revision, results = book.revision, book.results(heading.name, course)
        index = write_reports(book.folder / heading.name, heading, results, book.store)
        if book.revision == revision or book.results(heading.name, course) == results:
            break
    return index, results

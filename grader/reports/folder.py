"""A lab's folder of reports."""

import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from grader.base import digest
from grader.reports import records
from grader.reports.escaping import file_stem
from grader.reports.files import write_text
from grader.reports.overview import class_page
from grader.reports.student import Products, page_stamp, student_page
from grader.results import Graded, Heading
from grader.submission import Submission


def write_reports(folder: Path, heading: Heading, graded: Sequence[Graded], store: Products) -> Path:
    """Write results.json, grades.csv and the pages, and return the class page."""
    write_text(folder / "results.json", records.results_json(heading.name, (one.result for one in graded)))
    pages = {_write_page(folder / "students", heading, one, store) for one in graded}
    for path in (folder / "students").glob("*.html"):
        if path.stem not in pages and _stamp(path):
            path.unlink(missing_ok=True)
    write_ups = {one.result.student: _copy_write_ups(folder, one.submission) for one in graded}
    write_text(folder / "index.html", class_page(heading, graded, write_ups))
    # Last, since Excel locks the file that it has open.
    write_text(folder / "grades.csv", records.spreadsheet_csv(records.grade_rows(graded)))
    return folder / "index.html"


def _write_page(folder: Path, heading: Heading, graded: Graded, store: Products) -> str:
    path = folder / f"{file_stem(graded.result.student)}.html"
    if _stamp(path) != page_stamp(heading, graded):
        write_text(path, student_page(heading, graded, store))
    return path.stem


def _stamp(page: Path) -> str:
    """What a page of ours was made from; empty for any other file."""
    try:
        with page.open(encoding="utf-8", errors="replace") as file:
            return file.read(100).partition("<!-- grader ")[2].partition(" ")[0]
    except FileNotFoundError:
        return ""


def _copy_write_ups(folder: Path, submission: Submission) -> dict[str, str]:
    """Each write-up's name and address. They are copied, as an unpacked archive does not last."""
    links = {}
    for name in submission.write_ups:
        stem = f"{file_stem(submission.student)}-{digest(submission.digest, name)[:8]}"
        address = f"write-ups/{stem}{PurePosixPath(name).suffix.lower()}"
        copy = folder / address
        if not copy.exists() and submission.folder and (submission.folder / name).is_file():
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(submission.folder / name, copy.with_suffix(".partial")).replace(copy)
        if copy.exists():
            links[PurePosixPath(name).name] = address
    return links

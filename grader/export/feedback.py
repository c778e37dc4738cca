"""Moodle's zip of feedback files: each student's own page, and nothing else."""

import io
import zipfile
from collections.abc import Sequence

from grader.errors import GraderError
from grader.export import Export
from grader.i18n import _
from grader.intake.files import portable
from grader.reports.student import Products, student_page
from grader.results import Graded, Heading
from grader.submission import Submission


def pack(heading: Heading, results: Sequence[Graded], store: Products) -> Export:
    handed_in = [graded for graded in results if graded.submission.folder]
    known = [graded for graded in handed_in if "moodle" in graded.submission.ids]
    if not known:
        raise GraderError(
            _(
                "No result of {lab} has Moodle's participant number. Grade Moodle's archive of submissions.",
                lab=heading.name,
            )
        )
    settled = [graded for graded in known if not graded.result.pending]
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for graded in settled:
            page = student_page(heading, graded, store)
            archive.writestr(f"{_folder(graded.submission)}/report.html", page.encode(errors="replace"))
    notes = [_("Pages packed: {n}.", n=len(settled))]
    if pending := [graded.submission.student for graded in known if graded.result.pending]:
        notes.append(_("Pending, so left out: {names}.", names="; ".join(pending)))
    if unknown := [
        graded.submission.student for graded in handed_in if "moodle" not in graded.submission.ids
    ]:
        notes.append(_("Not from Moodle, so left out: {names}.", names="; ".join(unknown)))
    return Export(out.getvalue(), notes)


def _folder(submission: Submission) -> str:
    """Moodle goes by the number, but skips a name that has an underscore or begins with a dot or a tilde."""
    ending = f"_{submission.ids['moodle']}_assignsubmission_file"
    downloaded = submission.ids.get("moodle_folder", "")
    name = downloaded.removesuffix(ending) if downloaded.endswith(ending) else submission.name
    return (portable(name.replace("/", " ")).replace("_", " ").lstrip(".~ ") or "Participant") + ending

"""The text and figures of DOCX and PDF write-ups."""

import json
import re
import subprocess
import sys
import unicodedata
import zipfile
from contextlib import suppress
from html import unescape
from pathlib import Path

from grader.intake import limits
from grader.intake.archives import DAMAGE
from grader.submission import Submission

_MAX_FILES = 5
_MAX_CHARACTERS = 1 << 20
_MAX_XML = 50 << 20
_PDF_SECONDS = 20
_DOCX = re.compile(r"<w:t(?: [^<>]*)?>([^<]*)|</w:p>|<w:(?:tab|br)\b")


def read_write_ups(submission: Submission) -> tuple[str, int]:
    """The text of all, and the number of their figures. One that cannot be read adds nothing."""
    found = [read for path in _paths(submission) if (read := read_write_up(path))]
    text = "\n\n".join(text for text, _figures in found)
    return unicodedata.normalize("NFC", text), sum(figures for _words, figures in found)


def _paths(submission: Submission) -> list[Path]:
    """A report that is there as both DOCX and PDF counts once."""
    names = {
        name.rpartition(".")[0]: name for name in sorted(submission.write_ups, key=str.lower, reverse=True)
    }
    nearest = sorted(names.values(), key=lambda name: (name.count("/"), name))[:_MAX_FILES]
    return [submission.folder / name for name in nearest] if submission.folder else []


def read_write_up(path: Path) -> tuple[str, int] | None:
    with suppress(*DAMAGE, OSError, KeyError, RuntimeError):
        if path.stat().st_size <= limits.WRITE_UP_MB << 20:
            return _pdf_apart(path) if path.suffix.lower() == ".pdf" else _docx(path)
    return None


def _docx(path: Path) -> tuple[str, int] | None:
    with zipfile.ZipFile(path) as archive:
        info = next(
            (i for i in archive.infolist() if re.fullmatch(r"word/document\d?\.xml", i.filename)), None
        )
        if not info or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
        with archive.open(info) as file:
            xml = file.read(_MAX_XML).decode(errors="replace")
    # Word stores a text box or chart twice: as it is, and as a fallback for older readers.
    first, *rest = xml.split("<mc:Fallback")
    xml = first + "".join(part.partition("</mc:Fallback>")[2] for part in rest)
    text = "".join("\n" if found[1] is None else found[1] for found in _DOCX.finditer(xml))
    return unescape(text[:_MAX_CHARACTERS]).strip(), len(re.findall(r"<w:(?:drawing|pict)[ >]", xml))


def _pdf_apart(path: Path) -> tuple[str, int] | None:
    """In a process of its own, since a small PDF can keep its reader busy for ever."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf.py")), str(path), str(_PDF_SECONDS)]
    output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False).stdout
    pages = [json.loads(line) for line in output.split(b"\n")[:-1]]
    text = "\n".join(page["text"] for page in pages)[:_MAX_CHARACTERS]
    return (
        (text.encode(errors="replace").decode().strip(), sum(p["figures"] for p in pages)) if pages else None
    )

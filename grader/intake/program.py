"""The program of a hand-in."""

import re
import unicodedata
from pathlib import Path

from grader.intake.cells import read_cells
from grader.intake.limits import Unreadable
from grader.intake.prose import script_prose
from grader.message import msg
from grader.submission import Program, Source, Submission

_SETTING = r"^{name} *(?:: *\w+ *)?(?:=|<-) *{value} *(?:[#;].*)?$"
_VARIANT = re.compile(_SETTING.format(name="VARIANT", value=r"""["']?([0-9]{1,4})L?["']?"""), re.M)
_LAB = re.compile(_SETTING.format(name="LAB", value=r"""["']([^"'\n]{1,200})["']"""), re.M)


def read_program(submission: Submission) -> Program:
    if submission.folder is None or submission.entry is None:
        raise Unreadable(submission.problem or msg("Nothing was handed in."))
    return read_file(submission.folder / submission.entry)


def read_file(path: Path) -> Program:
    document = read_cells(path)
    code = "\n".join(cell.text for cell in document.cells if cell.kind == "code")
    prose = "\n\n".join(cell.text for cell in document.cells if cell.kind == "markdown")
    if not prose and (document.script or path.suffix.lower() in (".py", ".r")):
        prose = script_prose(code, document.language)
    variants, labs = _VARIANT.findall(code), _LAB.findall(code)
    return Program(
        language=document.language,
        script=document.script,
        cells=tuple(Source(kind=cell.kind, text=cell.text) for cell in document.cells),
        prose=unicodedata.normalize("NFC", prose),
        variant=int(variants[-1]) if variants else None,
        lab=labs[-1] if labs else None,
    )

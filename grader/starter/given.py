"""The reference's cells that are tagged `given`. A second tag may name the task that a cell belongs to.

An installed package has no references, so our labs keep these cells beside their rubrics too.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from grader.rubric import BUILT_IN, Lab
from grader.text import encoding_of

_CELL = re.compile(r"^# ?%%(.*)\n", re.MULTILINE)
_SETTING = re.compile(r"^(?:LAB|VARIANT) *=.*\n?", re.MULTILINE)


@dataclass(frozen=True)
class Given:
    code: str
    task: str | None


def given_path(lab: Lab) -> Path:
    return BUILT_IN / f"{lab.name}.starter.py"


def given_cells(lab: Lab) -> list[Given]:
    path = lab.reference if lab.reference and lab.reference.is_file() else given_path(lab)
    return _read(path, lab) if path.is_file() and path.suffix.lower() in (".py", ".ipynb") else []


def _read(path: Path, lab: Lab) -> list[Given]:
    # Not jupytext: this runs while grading, where its import costs more than a light notebook.
    data = path.read_bytes()
    text = data.decode(encoding_of(data), "replace").replace("\r\n", "\n")
    if path.suffix.lower() == ".ipynb":
        code = (cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code")
        cells = [(cell.get("metadata", {}).get("tags", []), "".join(cell["source"])) for cell in code]
    else:
        pieces = _CELL.split(text)[1:]
        headed = zip(pieces[::2], pieces[1::2], strict=True)
        cells = [
            (re.findall(r"""["'](\w+)["']""", head), body)
            for head, body in headed
            if "[markdown]" not in head
        ]
    found = (
        Given(_SETTING.sub("", body).strip(), next((tag for tag in tags if tag in lab.rubric.tasks), None))
        for tags, body in cells
        if "given" in tags
    )
    return [cell for cell in found if cell.code]


def given_text(lab: Lab) -> str:
    """What `given_path` should hold; nothing, where the reference gives nothing."""
    return "\n\n".join(
        f"# %% tags={json.dumps(['given', cell.task] if cell.task else ['given'])}\n{cell.code}\n"
        for cell in given_cells(lab)
    )


def write_given(lab: Lab) -> None:
    """Bring the copy up to date, for one of our labs in a checkout."""
    if lab.path.parent != BUILT_IN or not lab.reference:
        return
    if text := given_text(lab):
        given_path(lab).write_bytes(text.encode())
    else:
        given_path(lab).unlink(missing_ok=True)

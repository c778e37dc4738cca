"""The starter as a file: a notebook, R Markdown or a script."""

from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _
from grader.job import Language
from grader.rubric import Lab
from grader.starter.cells import cells, data_sets
from grader.starter.data_cell import data_cell

FORMATS: dict[Language, dict[str, str]] = {
    "python": {".ipynb": "ipynb", ".py": "py:percent"},
    "r": {".rmd": "Rmd", ".r": "R:percent", ".ipynb": "ipynb"},
}
_KERNELS = {
    "python": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "r": {"name": "ir", "display_name": "R", "language": "R"},
}


def starter_text(lab: Lab, variant: int | None, language: Language = "python", suffix: str = ".ipynb") -> str:
    """With no `variant`, it states every variant and leaves the number for the student to fill in."""
    import jupytext
    from nbformat import v4

    if variant is not None or len(lab.variants) == 1:
        variant = lab.variant(lab.variants[0] if variant is None else variant)
    data = data_cell(data_sets(lab, variant), lab.rubric.seed, language)
    form = FORMATS[language][suffix.lower()]
    notebook = v4.new_notebook(metadata={"kernelspec": _KERNELS[language]})  # type: ignore[no-untyped-call]
    for number, cell in enumerate(cells(lab, variant, language, data)):
        new = v4.new_code_cell if cell.kind == "code" else v4.new_markdown_cell
        folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
        metadata = folded if cell.text == data and form == "ipynb" else {}
        notebook.cells.append(new(cell.text, id=f"cell-{number}", metadata=metadata))  # type: ignore[no-untyped-call]
    if form != "ipynb":
        notebook.metadata["jupytext"] = {"notebook_metadata_filter": "-all"}
    return str(jupytext.writes(notebook, form)).rstrip("\n") + "\n"


def write_starter(
    lab: Lab, variant: int | None, language: Language | None, path: Path | None, *, overwrite: bool = False
) -> Path:
    """The file's suffix chooses the format, and the language if that is not given."""
    language = language or ("r" if path and path.suffix.lower() in (".r", ".rmd") else "python")
    if path is None or path.is_dir():
        stem = lab.name if variant is None else f"{lab.name}-{variant}"
        path = (path or Path()) / (stem + (".Rmd" if language == "r" else ".ipynb"))
    if path.suffix.lower() not in FORMATS[language]:
        raise GraderError(
            _("A starter's name must end in .ipynb or .py for Python, and in .Rmd, .R or .ipynb for R.")
        )
    if path.exists() and not overwrite:
        raise GraderError(
            _(
                "{path} exists, and may hold your work. Choose another name with -o, or add --force.",
                path=path,
            )
        )
    text = starter_text(lab, variant, language, path.suffix)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    except OSError as error:
        raise GraderError(_("Cannot write {path}: {reason}.", path=path, reason=error.strerror)) from error
    return path

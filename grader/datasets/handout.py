"""What `grader data` does: tell what is at hand, fetch it, and write the served files for students."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from rich.table import Table

from grader.datasets.cache import load
from grader.datasets.catalogue import SOURCES, at_hand
from grader.datasets.spec import DataSet
from grader.errors import GraderError
from grader.i18n import _


def listing() -> Table:
    table = Table(_("Source"), _("Served as"), _("At hand"), _("Licence"), _("Credit"), box=None)
    for column in table.columns[:3]:
        column.no_wrap = True
    for name, source in SOURCES.items():
        table.add_row(
            name, source.main, _("yes") if at_hand(name) else _("no"), source.licence, source.credit
        )
    return table


def write(specs: Iterable[DataSet], seed: int, folder: Path) -> list[str]:
    """Copy the served files into `folder`, with their credits, and give their names."""
    specs = list(specs)
    sets = [load(spec, seed) for spec in specs]
    names = list(dict.fromkeys(name for data in sets for name in data.files))
    originals = {spec.file.resolve() for spec in specs if spec.file}
    if clash := next((path for name in names if (path := (folder / name).resolve()) in originals), None):
        raise GraderError(_("That would overwrite your own data, {path}. Choose another folder.", path=clash))
    sources = [SOURCES[spec.source] for spec in specs if spec.source]
    try:
        for data in sets:
            shutil.copytree(data.folder, folder, dirs_exist_ok=True)
        if sources:
            lines = dict.fromkeys(
                f"{source.main}: {source.credit} ({source.licence})\n" for source in sources
            )
            (folder / "CREDITS.txt").write_text("".join(lines), encoding="utf-8")
    except OSError as error:
        raise GraderError(_("Cannot write to {folder}: {cause}.", folder=folder, cause=error)) from error
    return names

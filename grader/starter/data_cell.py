"""Code that puts a lab's data beside the starter, where the grader is not installed.

Small files are embedded as they are served. Large ones come from their publishers. Under the grader
every file is there already, so the cell does nothing.
"""

import base64
import textwrap
import zlib
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from grader.datasets import SOURCES, Data, DataSet, load
from grader.datasets.pictures import IDX_FILES
from grader.i18n import _
from grader.job import Language

MAX_EMBEDDED = 400_000
"""Bytes, compressed."""

_EMBEDDED = {
    "python": """\
import base64, pathlib, zlib
if not pathlib.Path({name!r}).exists():
    pathlib.Path({name!r}).write_bytes(zlib.decompress(base64.b64decode("{packed}")))""",
    "r": """\
if (!file.exists({name!r})) local({{
  hex <- paste0(
{packed}
  )
  at <- seq(1, nchar(hex), 2)
  writeBin(memDecompress(as.raw(strtoi(substring(hex, at, at + 1), 16L)), "gzip"), {name!r})
}})""",
}
_DOWNLOADED = """\
import pathlib, urllib.request
if not pathlib.Path({name!r}).exists():
    urllib.request.urlretrieve({origin!r}, {name!r})"""
_IDX = """\
import gzip, pathlib, urllib.request
import numpy
if not pathlib.Path({name!r}).exists():
    parts = {{}}
    for part, file in {files!r}.items():
        raw = numpy.frombuffer(gzip.decompress(urllib.request.urlopen({origin!r} + file).read()), "uint8")
        parts[part] = raw[16:].reshape(-1, 28, 28) if "images" in file else raw[8:]
    numpy.savez({name!r}, **parts)"""
_PACKAGED = """\
import importlib, pathlib, shutil
if not pathlib.Path({name!r}).exists():
    samples = pathlib.Path(importlib.import_module({origin!r}).__file__).parent / "data"
    pathlib.Path({name!r}).mkdir()
    for file in {files!r}:
        shutil.copyfile(samples / file, pathlib.Path({name!r}, file))"""
_ARCHIVED = """\
import pathlib, tarfile, urllib.request
if not pathlib.Path({name!r}).exists():
    wanted, partial = {files!r}, pathlib.Path({name!r} + ".part")
    with tarfile.open(fileobj=urllib.request.urlopen({origin!r}), mode="r|gz") as archive:
        for member in archive:
            if (file := member.name.split("/")[-1]) in wanted:
                content = archive.extractfile(member).read()
                for path in map(partial.joinpath, wanted[file]):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
    partial.rename({name!r})"""


def data_cell(specs: Iterable[DataSet], seed: int, language: Language) -> str:
    specs = list(specs)
    recipes = dict.fromkeys(f"{_credit(spec)}{_recipe(spec, seed, language)}" for spec in specs)
    return "\n\n".join([_title(), *recipes]) if specs else ""


def outline(specs: Iterable[DataSet], language: Language) -> str:
    """All that such a cell may say, without reading any data."""
    recipes = (_DOWNLOADED, _IDX, _PACKAGED, _ARCHIVED) if language == "python" else ()
    blank = {"name": "", "origin": "", "files": "", "packed": ""}
    code = [recipe.format(**blank) for recipe in (_EMBEDDED[language], *recipes)]
    notes = [_credit(spec) + _ask(_main(spec)) for spec in specs]
    return "\n\n".join([_title(), *notes, *code]) if notes else ""


def _title() -> str:
    # Colab folds a cell that starts so.
    return "# @title " + _("The data. Run this cell once: it puts the files beside your code.")


def _main(spec: DataSet) -> str:
    return spec.file.resolve().name if spec.file else SOURCES[str(spec.source)].main


def _credit(spec: DataSet) -> str:
    source = SOURCES.get(spec.source or "")
    return f"# {source.main}: {source.credit} ({source.licence})\n" if source else ""


def _ask(name: str) -> str:
    return "# " + _("Get {name} from your teacher, and put it beside your code.", name=name)


def _recipe(spec: DataSet, seed: int, language: Language) -> str:
    name = _main(spec)
    pinned = SOURCES[spec.source].files if spec.source else ()
    python = language == "python"
    if spec.source and name.endswith(".npz"):
        origin = pinned[0].url.rpartition("/")[0] + "/"
        return _IDX.format(name=name, files=IDX_FILES, origin=origin) if python else _ask(name)
    data = load(spec, seed)
    if (data.folder / name).is_file():
        packed = zlib.compress((data.folder / name).read_bytes(), 9)
        if len(packed) <= MAX_EMBEDDED:
            return _EMBEDDED[language].format(name=name, packed=_spelt(packed, language))
    if not (python and pinned):
        return _ask(name)
    if data.text:
        return _DOWNLOADED.format(name=name, origin=quote(pinned[0].url, safe=":/"))
    if pinned[0].package:
        return _PACKAGED.format(name=name, origin=pinned[0].package, files=list(data.public.names))
    if pinned[0].member and data.public.paths:
        return _ARCHIVED.format(name=name, origin=pinned[0].url, files=_copies(data, name))
    return _ask(name)


def _copies(data: Data, name: str) -> dict[str, list[str]]:
    """Where each published picture stands in the served folder: in its own place, and in withheld ones'."""
    folder = data.folder / name
    published = {
        path.read_bytes(): file for file, path in zip(data.public.names, data.public.paths, strict=True)
    }
    found = defaultdict(list)
    for path in sorted(folder.glob("*/*")):
        found[published[path.read_bytes()]].append(path.relative_to(folder).as_posix())
    return dict(found)


def _spelt(packed: bytes, language: Language) -> str:
    if language == "python":
        return base64.b64encode(packed).decode()
    # Base R has no base64, and its console takes lines of at most 4,096 bytes.
    return ",\n".join(f'    "{line}"' for line in textwrap.wrap(packed.hex(), 4000))

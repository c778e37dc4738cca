"""Each split is made once and kept: as arrays for the host, and as files for jobs."""

import dataclasses
import hashlib
import json
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from grader.base import digest
from grader.datasets import own
from grader.datasets.catalogue import SOURCES
from grader.datasets.pinned import cache_folder, obtain
from grader.datasets.records import Data, Order, Rows, Whole
from grader.datasets.spec import DataSet
from grader.datasets.withholding import split
from grader.errors import GraderError
from grader.i18n import _
from grader.permissions import open_to_all

ROWS_VERSION = 1
"""Raise it when any set's rows or split change: that makes baselines stale."""
LAYOUT_VERSION = 1
"""Raise it when the cached or served files change."""

_making = threading.RLock()


def fingerprint(spec: DataSet) -> str:
    """The same on every computer for the same rows and withholding."""
    origin = [spec.source]
    if spec.file:
        origin = [
            digest(file.relative_to(spec.file).as_posix(), _content(file, *_stamp(file)))
            for file in own.files_of(spec.file)
        ]
    return digest(ROWS_VERSION, spec.target, spec.numeric, str(float(spec.withhold)), spec.period, *origin)


def _stamp(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=2**16)
def _content(file: Path, *stamp: int) -> str:
    # git changes line ends between systems.
    return digest(file.read_bytes().replace(b"\r\n", b"\n"))


def load(spec: DataSet, seed: int) -> Data:
    key = digest(LAYOUT_VERSION, fingerprint(spec), spec.file.resolve().name if spec.file else None, seed)
    return _open(_once(cache_folder() / "splits" / key, partial(_prepare, spec, seed)))


def serve(specs: Iterable[DataSet], seed: int) -> Path:
    """The folder that jobs see. It holds no hidden row, and its name is a digest of its content."""
    asked = list(dict.fromkeys(specs))
    sets = [load(spec, seed) for spec in (*asked, *_relatives(asked))]
    key = digest(*sorted(data.digest for data in sets))
    return _once(cache_folder() / "served" / key, partial(_gather, sets))


def _relatives(asked: list[DataSet]) -> list[DataSet]:
    named = {spec.source: spec for spec in asked if spec.source}
    found = {}
    for name, spec in named.items():
        source = SOURCES[name]
        for other, relative in SOURCES.items():
            if source.family and relative.family == source.family and other not in named:
                # Two columns of one file lose the same rows.
                withhold = (
                    relative.tail if relative.tail and relative.files != source.files else spec.withhold
                )
                found[other] = DataSet(source=other, withhold=withhold)
    return list(found.values())


def _once(folder: Path, make: Callable[[Path], None]) -> Path:
    """The folder appears whole or not at all, whoever else is making it."""
    if folder.is_dir():
        return folder
    with _making:
        if folder.is_dir():
            return folder
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
                draft = Path(scratch, "draft")
                draft.mkdir()
                make(draft)
                draft.rename(folder)
        except OSError as error:
            if not folder.is_dir():
                raise GraderError(
                    _(
                        "The data could not be prepared in {folder}: {cause}. "
                        "Free some space there, or set GRADER_CACHE to another folder.",
                        folder=folder.parent,
                        cause=error,
                    )
                ) from error
    return folder


def _read(spec: DataSet, seed: int) -> Whole:
    if spec.file:
        return own.read(spec, spec.file)
    source = SOURCES[str(spec.source)]
    if source.generated:
        return source.read(seed % 2**32, int(spec.withhold))
    return source.read(*obtain(str(spec.source), source.files))


def _prepare(spec: DataSet, seed: int, folder: Path) -> None:
    whole = _read(spec, seed)
    order, hidden = split(whole, spec.withhold, seed)
    served = folder / "served"
    served.mkdir()
    whole.write(served, order)
    main = SOURCES[spec.source].main if spec.source else None
    facts = dataclasses.asdict(whole.about) | {
        "public": _save(whole.rows, np.unique(order), folder / "public"),
        "hidden": _save(whole.rows, hidden, folder / "hidden"),
        "served": len(order),
        "files": sorted((path.name for path in served.iterdir()), key=lambda name: (name != main, name)),
        "digest": digest(*(digest(name, _hash(served / name)) for name in _names(served))),
    }
    if spec.period and whole.about.period:
        facts["period"] = spec.period
    (folder / "facts.json").write_text(json.dumps(facts), encoding="utf-8")


def _names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _save(rows: Rows, chosen: Order, folder: Path) -> dict[str, list[str]]:
    folder.mkdir()
    np.save(folder / "inputs.npy", rows.inputs[chosen])
    if rows.targets is not None:
        np.save(folder / "targets.npy", rows.targets[chosen])
    copies = {f"{i}{rows.paths[i].suffix}": rows.paths[i] for i in chosen} if rows.paths else {}
    for name, path in copies.items():
        shutil.copyfile(path, folder / name)
    return {"names": [rows.names[i] for i in chosen] if rows.names else [], "paths": list(copies)}


@lru_cache(maxsize=32)
def _open(folder: Path) -> Data:
    facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
    for part in ("public", "hidden"):
        inputs, targets = (
            np.asarray(np.load(path, mmap_mode="r")) if path.exists() else None
            for path in (folder / part / "inputs.npy", folder / part / "targets.npy")
        )
        paths = tuple(folder / part / name for name in facts[part]["paths"])
        facts[part] = Rows(np.asarray(inputs), targets, tuple(facts[part]["names"]), paths)
    facts["groups"] = {name: tuple(columns) for name, columns in facts["groups"].items()}
    facts |= {key: tuple(value) for key, value in facts.items() if isinstance(value, list)}
    return Data(**facts, folder=folder / "served")


def _gather(sets: Iterable[Data], folder: Path) -> None:
    for data in sets:
        for name in _names(data.folder):
            source, target = data.folder / name, folder / name
            if target.exists() and _hash(target) != _hash(source):
                raise GraderError(
                    _(
                        "Two tasks serve {name} with different rows, so one would give away the other's "
                        "hidden rows. Give both the same `data` in the rubric.",
                        name=name,
                    )
                )
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    open_to_all(folder)

"""The job as driver.R reads it: every array in double precision, and each file under its lower-case name."""

import unicodedata
from pathlib import Path

import numpy as np
from pydantic import JsonValue, TypeAdapter

from grader.base import Array
from grader.job import Job, Request

TABLES = (".csv", ".dat", ".txt", ".tsv", ".data", ".xlsx", ".xls", ".arff")


def order(job: Job, home: Path, data: Path | None, figures: Path) -> dict[str, object]:
    served, own = _by_name(data), _by_name(home)
    choices = [served[name] for name in map(str.lower, job.main_files) if name in served]
    return {
        "script": job.script,
        "cells": ["\n".join(job.cells)] if job.script else job.cells,
        "seed": job.seed % 2**31,
        "requests": [_request(request) for request in job.requests],
        "home": home.as_posix(),
        "entry": (home / job.entry).as_posix(),
        "figures": figures.as_posix(),
        "served": served,
        "own": own,
        "choices": choices or [path for name, path in own.items() if name.endswith(TABLES)],
    }


def _by_name(folder: Path | None) -> dict[str, str]:
    """Of two files of one name, the shallower."""
    files = [path for path in folder.rglob("*") if path.is_file()] if folder else []
    files.sort(key=lambda path: (len(path.parts), path), reverse=True)
    return dict(sorted({unicodedata.normalize("NFC", p.name).lower(): p.as_posix() for p in files}.items()))


def _doubles(values: object) -> JsonValue:
    record: JsonValue = TypeAdapter(Array).dump_python(np.asarray(values, dtype=float), mode="json")
    return record


def _argument(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        if value.keys() == {"array"}:
            return {"array": _doubles(value["array"])}
        return {key: _argument(item) for key, item in value.items()}
    return [_argument(item) for item in value] if isinstance(value, list) else value


def _request(request: Request) -> dict[str, object]:
    probes = request.probes
    return request.model_dump(mode="json", exclude={"probes", "calls"}) | {
        "probes": None if probes is None else _doubles(probes.reshape(len(probes), -1)),
        "calls": [{"function": c.function, "arguments": _argument(c.arguments)} for c in request.calls],
    }

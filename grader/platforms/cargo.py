"""A lab as it travels to a platform, where it is not one that the wheel has."""

import json
from pathlib import Path
from typing import Any

from grader.platforms.wheel import Files
from grader.rubric import BUILT_IN, Lab, load_lab
from grader.starter.given import given_text
from grader.yamlfile import read_yaml


def holds_hidden_rows(lab: Lab) -> bool:
    """Whether the lab cannot travel without rows that students must not see."""
    return any(spec.file and spec.withhold for spec in lab.data_sets())


def lab_files(lab: Lab) -> tuple[str, Files]:
    """What to give `--lab`, and the files that it needs. The reference stays behind."""
    if lab.path.parent == BUILT_IN and lab.rubric.limits == load_lab(lab.path).rubric.limits:
        return lab.name, {}
    files: Files = {}
    places: dict[Path, str] = {}

    def bring(entry: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(entry.get("file"), str) or not (origin := lab.path.parent / entry["file"]).exists():
            return entry
        place = places.setdefault(origin.resolve(), f"{len(places)}/{origin.name}")
        for path in (origin, *origin.rglob("*")):
            if path.is_file() and not (lab.reference and path.resolve() == lab.reference.resolve()):
                files[Path("lab", place, path.relative_to(origin)).as_posix()] = path.read_bytes()
        return entry | {"file": place}

    # JSON is YAML too, and has none of the teacher's comments.
    rubric = json.loads(json.dumps(read_yaml(lab.path), default=str), object_hook=bring)
    rubric |= {"reference": "given.py", "limits": lab.rubric.limits.model_dump()}
    # The starter's cells stand in for the reference: their comments are not a student's own words.
    files["lab/given.py"] = given_text(lab).encode()
    files[f"lab/{lab.name}.yaml"] = json.dumps(rubric, ensure_ascii=False, indent=1).encode()
    files[f"lab/{lab.name}.baseline.json"] = lab.baseline.model_dump_json().encode()
    return f"lab/{lab.name}.yaml", files

"""Whether a program is a near-copy of a public solution.

`python -m grader.similar.public` writes their fingerprints from a checkout's reference/ and submissions/.
They hold no names, strings or order, so no program can be read back from them.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from grader.intake import Unreadable, read_file, read_program, single
from grader.intake.cells import SUFFIXES
from grader.rubric import BUILT_IN, Lab, lab_names, load_lab
from grader.similar.fingerprint import fingerprint, of_program
from grader.starter.given import given_cells
from grader.submission import Program
from grader.yamlfile import read_yaml

VERSION = 1
SHORTEST = 40
"""A solution with fewer runs of its own is one that anybody could have typed."""
IDIOM_LABS = 3
"""What the solutions of so many labs have is how everybody writes it."""


def stored_file() -> Path:
    return BUILT_IN / "fingerprints.json"


def needed(size: int) -> float:
    """How many of a solution's `size` runs make a near-copy.

    A false hold costs an honest student: it takes nearly all of a short solution, 70% of a longer one, or
    some forty lines of a very long one.
    """
    return min(max(0.7 * size, min(0.95 * size, 85)), 250)


@dataclass(frozen=True)
class Public:
    handout: frozenset[int]
    solutions: dict[str, frozenset[int]]
    """Each one's runs, without the starter's, the handout's and the idioms."""


def copy_of(lab_name: str, program: Program) -> str:
    """The public solution's name, or nothing."""
    solutions = public(lab_name).solutions
    runs = of_program(program) if solutions else set()
    found = [
        (shared, shared / len(own), name)
        for name, own in solutions.items()
        if (shared := len(runs & own)) >= needed(len(own))
    ]
    return max(found)[-1] if found else ""


@cache
def public(lab_name: str) -> Public:
    lab = json.loads(stored_file().read_bytes())["labs"].get(lab_name, {"handout": "", "solutions": {}})
    return Public(_numbers(lab["handout"]), {name: _numbers(runs) for name, runs in lab["solutions"].items()})


def from_checkout() -> dict[str, Any]:
    labs = [load_lab(name) for name in lab_names()]
    runs = {lab.name: {name: of_program(program) for name, program in programs(lab)} for lab in labs}
    # One file may answer several labs, and counts for the first.
    counted: set[str] = set()
    spread: Counter[int] = Counter()
    for solutions in runs.values():
        spread.update(set().union(*(found for name, found in solutions.items() if name not in counted)))
        counted |= solutions.keys()
    idioms = {run for run, count in spread.items() if count >= IDIOM_LABS}
    stored = {}
    for lab in labs:
        handout = set().union(*(found for name, found in runs[lab.name].items() if "handout" in name))
        free = idioms.union(handout, *(fingerprint(cell.code, "python") for cell in given_cells(lab)))
        own = {name: found - free for name, found in runs[lab.name].items()}
        kept = {name: _hex(found) for name, found in own.items() if len(found) >= SHORTEST}
        stored[lab.name] = {"handout": _hex(handout), "solutions": kept}
    return {"version": VERSION, "labs": stored}


def programs(lab: Lab) -> Iterator[tuple[str, Program]]:
    """A lab's public solutions, by their paths in the checkout."""
    root, name = BUILT_IN.parent, lab.name
    patterns = (f"reference/{name}.*", f"reference/*/{name}[-.]*", f"submissions/{name}/sample-*")
    paths = {path for pattern in patterns for path in root.glob(pattern)}
    if (plan := root / "reference" / f"{name}.audit.yaml").is_file():
        paths |= {(plan.parent / other).resolve() for other in read_yaml(plan).get("honest", ())}
    for path in sorted(paths, key=Path.as_posix):
        try:
            if path.is_dir() or path.suffix.lower() in SUFFIXES:
                program = read_program(single(path, name)) if path.is_dir() else read_file(path)
                yield path.relative_to(root).as_posix(), program
        except Unreadable:
            continue  # Some samples are broken on purpose.


def _hex(runs: Iterable[int]) -> str:
    return "".join(f"{run:08x}" for run in sorted(runs))


def _numbers(text: str) -> frozenset[int]:
    return frozenset(int(text[start : start + 8], 16) for start in range(0, len(text), 8))


if __name__ == "__main__":
    stored_file().write_bytes(json.dumps(from_checkout(), indent=1).encode() + b"\n")

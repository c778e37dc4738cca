"""Whether a program is a near-copy of a public solution.

`python -m grader.similar.public` writes their fingerprints from a checkout's reference/ and submissions/.
They hold no names, strings or order, so no program can be read back from them.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from grader.base import digest
from grader.job import Language
from grader.similar.fingerprint import fingerprint, text_of
from grader.submission import Program

if TYPE_CHECKING:
    from grader.rubric import Lab

# A false hold costs an honest student, so a near-copy has most of a long fingerprint.
LONG = 120
SHARE_OF_SOLUTION = 0.7
SHARE_OF_PROGRAM = 0.9
"""For a copy that leaves much of the solution out."""
SHORT = 25
"""Below `LONG` only the very same text counts, and below this anyone could have typed it."""
_IDIOM_LABS = 3


@dataclass(frozen=True)
class Solution:
    name: str
    text: str
    """A digest."""
    runs: frozenset[int]


@dataclass(frozen=True)
class Public:
    given: frozenset[int]
    """The starter's and the handout's code."""
    idioms: frozenset[int]
    solutions: tuple[Solution, ...]

    def copy_of(self, program: Program) -> str:
        if not self.solutions:
            return ""
        runs = _runs(program) - self.given - self.idioms
        text = _text_digest(program)
        if same := next((one.name for one in self.solutions if one.text == text), None):
            return same
        found = [
            (shared / len(runs | one.runs), one.name)
            for one in self.solutions
            if (shared := len(runs & one.runs)) >= LONG
            and (shared >= SHARE_OF_SOLUTION * len(one.runs) or shared >= SHARE_OF_PROGRAM * len(runs))
        ]
        return max(found)[1] if found else ""


def copy_of(lab_name: str, program: Program) -> str:
    """The public solution's name, or nothing."""
    return public(lab_name).copy_of(program)


def stored_file() -> Path:
    from grader.rubric.lab import BUILT_IN

    return BUILT_IN / "fingerprints.json"


@cache
def public(lab_name: str) -> Public:
    return unpack(_stored(), lab_name)


@cache
def _stored() -> Any:
    return json.loads(stored_file().read_bytes())


def unpack(stored: Any, lab_name: str) -> Public:
    lab = stored["labs"].get(lab_name, {"given": "", "solutions": {}})
    solutions = (Solution(name, text, _numbers(runs)) for name, (text, runs) in lab["solutions"].items())
    return Public(_numbers(lab["given"]), _numbers(stored["idioms"]), tuple(solutions))


def pack(solutions: dict[str, dict[str, Program]], given: dict[str, set[int]]) -> dict[str, Any]:
    """From each lab's programs by name, and the runs of the code that its students are given."""
    runs = {lab: {name: _runs(one) for name, one in programs.items()} for lab, programs in solutions.items()}
    spread = Counter(run for programs in runs.values() for run in set().union(*programs.values()))
    idioms = {run for run, labs in spread.items() if labs >= _IDIOM_LABS}
    labs = {}
    for lab, programs in solutions.items():
        free = given[lab].union(*(found for name, found in runs[lab].items() if "handout" in name))
        own = {name: found - free - idioms for name, found in runs[lab].items()}
        kept = {
            n: [_text_digest(programs[n]), _hex(found)] for n, found in own.items() if len(found) >= SHORT
        }
        labs[lab] = {"given": _hex(free), "solutions": kept}
    return {"idioms": _hex(idioms), "labs": labs}


def starter_runs(lab: "Lab") -> set[int]:
    from grader.starter import given_code

    starters = product(lab.distinct_variants(), get_args(Language))
    return {run for n, language in starters for run in fingerprint(given_code(lab, n, language), language)}


def from_checkout(root: Path) -> dict[str, Any]:
    from grader.rubric import lab_names, load_lab

    solutions = {lab: dict(_programs(root, lab)) for lab in lab_names()}
    return pack(solutions, {lab: starter_runs(load_lab(lab)) for lab in solutions})


def _programs(root: Path, lab: str) -> Iterator[tuple[str, Program]]:
    from grader.intake import Unreadable, read_file, read_program, single
    from grader.intake.cells import SUFFIXES

    for pattern in (f"reference/{lab}.*", f"reference/others/{lab}[-.]*", f"submissions/{lab}/sample-*"):
        for path in sorted(root.glob(pattern)):
            try:
                if path.is_dir() or path.suffix.lower() in SUFFIXES:
                    program = read_program(single(path, lab)) if path.is_dir() else read_file(path)
                    yield path.relative_to(root).as_posix(), program
            except Unreadable:
                continue  # Some samples are broken on purpose.


def _runs(program: Program) -> set[int]:
    return fingerprint(text_of(program), program.language)


def _text_digest(program: Program) -> str:
    return digest(" ".join(text_of(program).split()))[:16]


def _hex(runs: Iterable[int]) -> str:
    return "".join(f"{run:08x}" for run in sorted(runs))


def _numbers(text: str) -> frozenset[int]:
    return frozenset(int(text[start : start + 8], 16) for start in range(0, len(text), 8))


if __name__ == "__main__":
    file = stored_file()
    file.write_text(
        json.dumps(from_checkout(file.parents[1]), indent=1) + "\n", encoding="utf-8", newline="\n"
    )

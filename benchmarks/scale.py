"""Each of a teacher's commands, on classes of growing size."""

import ast
import csv
import json
import random
import re
import subprocess
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.classes import CHEAP, HERE, WORK, fresh, other_threshold, passes, regrade, student
from benchmarks.timing import GRADER, Cost, Table, grader, grader_with_memory, timed

STATEMENTS = 30


def measure(sizes: Sequence[int], sandbox: str) -> None:
    columns = [dict(_costs(size, sandbox)) for size in sizes]
    table = Table(
        f"Wall (and CPU) seconds, in {sandbox}",
        "Command",
        *(f"{size:,} hand-ins" for size in sizes),
        "Growth",
    )
    for name in columns[0]:
        costs = [column[name] for column in columns]
        cells = (f"{cost.wall:.2f} ({cost.cpu:.2f})" for cost in costs)
        table.row(name, *cells, f"{costs[-1].wall / costs[0].wall:.1f}x")
        if costs[0].peak_mb:
            peaks = (f"{cost.peak_mb:.0f} MB" for cost in costs)
            table.row(
                "The host's peak memory in that", *peaks, f"{costs[-1].peak_mb / costs[0].peak_mb:.1f}x"
            )


@cache
def _statements() -> list[str]:
    """Of our reference solutions, less those that would have a worker import for them."""
    trees = (ast.parse(path.read_bytes()) for path in sorted((HERE.parent / "reference").rglob("*.py")))
    texts = {ast.unparse(statement) for tree in trees for statement in tree.body}
    return sorted(text for text in texts if not re.search(r"\b(import|global|answer)\b", text))


def _own_code(number: int) -> str:
    """Never called. It gives each hand-in the length and the variety of real work, to show and to compare."""
    chosen = random.Random(number).sample(_statements(), STATEMENTS)
    return "def attempts():\n" + textwrap.indent("\n".join(chosen), "    ")


def _costs(size: int, sandbox: str) -> Iterator[tuple[str, Cost]]:
    folder = fresh(WORK / f"scale-{size}")
    hand_ins, out = folder / "moodle.zip", folder / "out"
    with ZipFile(hand_ins, "w", ZIP_DEFLATED) as archive:
        for n, path in enumerate(CHEAP.write(folder / "class", size, _own_code), 1):
            archive.write(path, f"{student(n)}_{n}_assignsubmission_file/{path.name}")
    grade = ("grade", hand_ins, "--lab", CHEAP.lab, "--out", out, "--sandbox", sandbox)
    yield "`grade`", grader_with_memory(*grade)
    passes(out, CHEAP.lab)
    yield "`grade` again, unchanged", regrade(hand_ins, CHEAP.lab, out, sandbox)
    rubric = other_threshold(CHEAP.lab, folder)
    yield "`grade` with a changed threshold", regrade(hand_ins, rubric, out, sandbox)
    yield "`similar`", grader("similar", "--out", out, "-o", folder / "similar.html")
    yield "`mark`", grader("mark", student(1), "write-up", "1", "--out", out)
    yield from _review(out)
    exports = {"moodle": _moodle(folder, size), "canvas": _canvas(folder, size)}
    for name, sheet in exports.items():
        yield f"`export {name}`", grader("export", name, sheet, "--out", out, "-o", folder / "filled.csv")
    for name, file in (("feedback", "feedback.zip"), ("term", "term.xlsx")):
        yield f"`export {name}`", grader("export", name, "--out", out, "-o", folder / file)


def _review(out: Path) -> Iterator[tuple[str, Cost]]:
    fetch = build_opener(ProxyHandler({})).open
    with timed() as start:
        command = [*GRADER, "review", "--no-browser", "--out", str(out)]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert server.stdout
        address = server.stdout.readline().split()[-1]
        fetch(address).read()
    try:
        yield "`review`, to its first page", start
        who = f"?lab={CHEAP.lab}&student={student(2)}"
        with timed() as turn:
            page = fetch(f"{address}result{who}").read().decode()
            fetch(f"{address}work{who}").read()
        yield "`review`, the next student", turn
        seen = page.partition('data-seen="')[2].partition('"')[0]
        body = json.dumps({"seen": seen, "decision": {"check": "write-up", "value": "1"}}).encode()
        with timed() as mark:
            fetch(Request(f"{address}mark{who}", body, {"Origin": address.rsplit("/", 2)[0]})).read()
        yield "`review`, saving a mark", mark
    finally:
        server.terminate()
        server.communicate()


def _moodle(folder: Path, size: int) -> Path:
    header = (
        "Identifier",
        "Full name",
        "Grade",
        "Maximum Grade",
        "Last modified (grade)",
        "Feedback comments",
    )
    rows = [(f"Participant {n}", student(n), "", "100.00", "-", "") for n in range(1, size + 1)]
    return _sheet(folder / "moodle.csv", [header, *rows])


def _canvas(folder: Path, size: int) -> Path:
    header = [("Student", "ID", "Section", f"{CHEAP.lab} (1)"), ("    Points Possible", "", "", "100.00")]
    return _sheet(
        folder / "canvas.csv", [*header, *((student(n), str(n), "A", "") for n in range(1, size + 1))]
    )


def _sheet(path: Path, rows: Sequence[Sequence[str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path

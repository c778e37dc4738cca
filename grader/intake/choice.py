"""Which of a hand-in's files is the program."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.base import Frozen
from grader.intake import limits
from grader.intake.cells import SUFFIXES
from grader.intake.files import CLOSED_ARCHIVES, WRITE_UPS, has_suffix, stem
from grader.intake.limits import Unreadable
from grader.intake.program import read_file
from grader.intake.prose import TOKENS
from grader.message import Message, msg
from grader.submission import Program

_MAX_CANDIDATES = 200
_TRAINS = re.compile(
    r"(?:fit|backward|train|GradientTape|nnet|neuralnet|mlp|som)\w{0,20} *\("
    r"|for *\(?(?:epoch|step|_)\w* in|-=",
    re.I,
)
_TOOLING = re.compile(r"setup|conftest|__init__|autograder|test_.*|.*_test", re.I)
_DRAFT = re.compile(
    r"(?<![^\W\d_])(untitled|old|draft|backup|checkpoint|template|starter|example|scratch|tmp|temp"
    r"|черновик|стар(ый|ая|ое)|шаблон|пример)(?![^\W\d_])",
    re.I,
)
_FINAL = re.compile(r"(?<![^\W\d_])(main|final|solution|итог|финал|решение)", re.I)
_NUMBERED = {
    "lab": re.compile(
        r"(?<![^\W\d_])(?:lab[a-z]{0,8}|лаб[а-я]{0,10}|лр|lr|lw)(?:[ _]работа)?[ _.№#-]*(\d+)", re.I
    ),
    "practice": re.compile(
        r"(?<![^\W\d_])(?:pra[ck]t[a-z]{0,6}|практ[а-я]{0,9}|пр|pr)(?:[ _]работа)?[ _.№#-]*(\d+)", re.I
    ),
}


class Choice(Frozen):
    entry: str | None = None
    problem: Message | None = None
    doubt: Message | None = None


@dataclass(frozen=True)
class Candidate:
    name: str
    program: Program

    @cached_property
    def text(self) -> str:
        return "\n".join(self.program.code)

    @cached_property
    def code(self) -> str:
        """Without comments and layout, so that a notebook equals its export as a script."""
        tokens = TOKENS[self.program.language].finditer(self.text)
        return " ".join(t[0] for t in tokens if t.lastgroup != "comment" and t[0] != "\n")

    @cached_property
    def modules(self) -> set[str]:
        """The names, without suffix, of all that it imports, sources or runs."""
        imports = re.findall(r"^[ \t]*(?:from +([\w.]+) +)?import +([\w., ]+)", self.text, re.M)
        loads = re.findall(r"^[^#\n]{0,200}?(?:source\(|%run |!python3? |open\()(.{0,200})", self.text, re.M)
        files = re.findall(r"([^/\\\"'\s]+)\.(?:py|r|ipynb)\b", " ".join(loads), re.I)
        # In `from keras.models import model`, only the first name can be a file at the top of the hand-in.
        paths = [
            f"{package[:200]}.{name.split()[0][:200]}".strip(".")
            for package, names in imports
            for name in names.split(",")
            if name.strip()
        ]
        dotted = {".".join(path.split(".")[:n]) for path in paths for n in range(1, path.count(".") + 2)}
        return dotted | {*files}

    def uses(self, name: str) -> bool:
        parts = PurePosixPath(name).with_suffix("").parts
        imported = any(".".join(parts[start:]) in self.modules for start in range(len(parts)))
        named = not has_suffix(name, (".ipynb",)) or PurePosixPath(name).name in self.text
        return name != self.name and imported and named


def choose(folder: Path, files: Sequence[str], lab: str) -> Choice:
    names = sorted((name for name in files if has_suffix(name, SUFFIXES)), key=lambda n: (n.count("/"), n))
    if not names:
        return _no_program(files)
    readable: list[Candidate] = []
    broken = {}
    for name in names[:_MAX_CANDIDATES]:
        if sum(len(one.text) + len(one.program.prose) for one in readable) > 2 * limits.CODE_MB << 20:
            broken[name] = msg("The hand-in has too much code to look at {file}.", file=name)
            break
        try:
            readable.append(Candidate(name, read_file(folder / name)))
        except Unreadable as error:
            broken[name] = error.message
    if not readable:
        return Choice(problem=next(iter(broken.values())))
    best, *others = _likeliest(readable, lab) if len(readable) > 1 else readable
    rivals = [
        name
        for name in broken
        if not _DRAFT.search(name) and names_lab(name, lab) >= names_lab(best.name, lab)
    ]
    doubt = None
    if others:
        doubt = msg(
            "Any of these could be the work: {files}. {file} was graded; if another is meant, "
            "leave only that one in the hand-in.",
            files=_listed([best.name, *(other.name for other in others)]),
            file=best.name,
        )
    elif rivals:
        doubt = msg("{reason} {file} was graded instead.", reason=broken[rivals[0]], file=best.name)
    return Choice(entry=best.name, doubt=doubt)


def _likeliest(everyone: list[Candidate], lab: str) -> list[Candidate]:
    def module(one: Candidate) -> bool:
        users = [other for other in everyone if other.uses(one.name)]
        # `train.py` with a main block may be the work, although `evaluate.py` imports it.
        stands_alone = (
            "__main__" in one.text and _TRAINS.search(one.code) and all(u.program.script for u in users)
        )
        return bool(users) and not stands_alone

    def trains(one: Candidate) -> bool:
        return any(_TRAINS.search(part.code) for part in everyone if part is one or one.uses(part.name))

    tests: list[Callable[[Candidate], object]] = [
        lambda one: one.code,
        lambda one: not _TOOLING.fullmatch(stem(one.name)) or not one.program.script,
        lambda one: not module(one),
        lambda one: one.program.lab in (None, lab) or not lab,
        lambda one: names_lab(one.name, lab) >= 0 or one.program.lab == lab,
        trains,
        lambda one: not _DRAFT.search(one.name),
        lambda one: names_lab(one.name, lab) > 0 or one.program.lab == lab,
        lambda one: _FINAL.search(stem(one.name)),
    ]
    left = everyone
    for test in tests:
        left = list(filter(test, left)) or left
    distinct: list[Candidate] = []
    for one in sorted(left, key=lambda one: (one.program.script, -len(one.code))):
        if not any(_same_work(one, other) for other in distinct):
            distinct.append(one)
    return distinct


def _same_work(one: Candidate, other: Candidate) -> bool:
    exported = one.program.script and not other.program.script and stem(one.name) == stem(other.name)
    return exported or one.code == other.code


def names_lab(name: str, lab: str) -> int:
    """1 if a file's path names this lab, -1 if only another."""
    numbers = [
        {(k, int(n[:9])) for k, form in _NUMBERED.items() for n in form.findall(x)} for x in (name, lab)
    ]
    words = re.findall(r"[^\W\d_]{3,}", lab.casefold())
    topic = [word for word in words if word not in _NUMBERED and word in name.casefold()]
    if numbers[0] & numbers[1] or topic:
        return 1
    return -1 if all(numbers) else 0


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (", …" if len(names) > 5 else "")


def unopened(problem: Message) -> Choice:
    """There may be good work inside, so this is no zero."""
    return Choice(
        problem=problem, doubt=msg("The hand-in could not be opened, so the teacher has to look at it.")
    )


def _no_program(files: Sequence[str]) -> Choice:
    if closed := [name for name in files if has_suffix(name, CLOSED_ARCHIVES)]:
        return unopened(
            msg(
                "{file} is a RAR or 7z archive, which is not unpacked. Hand in a zip instead.", file=closed[0]
            )
        )
    if matlab := [name for name in files if has_suffix(name, (".m", ".mlx"))]:
        problem = msg(
            "{file} is MATLAB code, which is not run. Hand in the work in Python or R.", file=matlab[0]
        )
    elif any(has_suffix(name, (*WRITE_UPS, ".doc", ".odt")) for name in files):
        problem = msg(
            "There is a write-up but no code: {files}. Hand in the .ipynb, .py or .R file too.",
            files=_listed(files),
        )
    elif files:
        problem = msg(
            "There is no program among {files}. Hand in the .ipynb, .py or .R file itself.",
            files=_listed(files),
        )
    else:
        problem = msg("The hand-in is empty. Hand in an .ipynb, .py or .R file.")
    return Choice(problem=problem)

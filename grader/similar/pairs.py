"""Pairs of hand-ins with the same code, once what everybody has is taken out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from grader.intake import Unreadable, read_file, read_program
from grader.intake.cells import SUFFIXES
from grader.intake.choice import Candidate
from grader.intake.files import has_suffix
from grader.job import Language
from grader.similar.fingerprint import fingerprint, text_of
from grader.submission import Submission

SHARE = 0.7
LEAST_RUNS = 40
"""About five lines: fewer can agree by chance."""
COMMON = 0.3
"""Code that more of the class has is the course's, unless those are only `RING` students."""
RING = 5


@dataclass(frozen=True)
class Work:
    submission: Submission
    language: Language
    code: str
    runs: frozenset[int]
    earlier: bool


@dataclass(frozen=True)
class Pair:
    one: Work
    other: Work
    share: float
    """Of the shorter one's own code."""
    size: int


@dataclass(frozen=True)
class Comparison:
    pairs: list[Pair]
    """The most alike first."""
    compared: int
    ignored: frozenset[int]
    most: int
    """Code that more hand-ins than this have was ignored."""


def works(submissions: Iterable[Submission], *, earlier: bool = False) -> list[Work]:
    """Each program with its own modules; a hand-in with none is passed over."""
    found = []
    for submission in submissions:
        with suppress(Unreadable):
            main = Candidate(submission.entry or "", read_program(submission))
            code = [text_of(main.program)]
            for name in submission.files:
                if submission.folder and has_suffix(name, SUFFIXES) and main.uses(name):
                    with suppress(Unreadable):
                        code.append(f"# {name}\n{text_of(read_file(submission.folder / name))}")
            text, language = "\n\n".join(code), main.program.language
            found.append(Work(submission, language, text, frozenset(fingerprint(text, language)), earlier))
    return found


def compare(everyone: Sequence[Work], given: Iterable[int], share: float = SHARE) -> Comparison:
    from scipy.sparse import csr_array

    spread = Counter(run for work in everyone for run in work.runs)
    most = max(RING, int(COMMON * len(everyone)))
    ignored = frozenset(given) | {run for run, count in spread.items() if count > most}
    column = {run: index for index, run in enumerate(spread.keys() - ignored)}
    cells = [(row, column[run]) for row, work in enumerate(everyone) for run in work.runs - ignored]
    if not cells:
        return Comparison([], len(everyone), ignored, most)
    has = csr_array((np.ones(len(cells)), tuple(np.array(cells).T)), shape=(len(everyone), len(column)))
    # The more students wrote a thing, the less it says that two of them did.
    weights = np.log((most + 2) / np.maximum([spread[run] for run in column], 2))
    weights /= np.log((most + 2) / 2)
    shared = ((has * weights) @ has.T).toarray()
    own = shared.diagonal()
    shares = shared / np.maximum(np.minimum.outer(own, own), 1)
    pairs = [
        Pair(everyone[i], everyone[j], float(shares[i, j]), round(shared[i, j]))
        for i, j in np.argwhere(np.triu((shares >= share) & (shared >= LEAST_RUNS), 1))
        if not _expected(everyone[i], everyone[j])
    ]
    pairs.sort(key=lambda pair: (-round(pair.share, 2), -pair.size))
    return Comparison(pairs, len(everyone), ignored, most)


def _expected(one: Work, other: Work) -> bool:
    """Two works of an earlier year, or a team's one hand-in."""
    folders = {work.submission.ids.get("moodle_folder") for work in (one, other)}
    return (one.earlier and other.earlier) or (len(folders) == 1 and None not in folders)

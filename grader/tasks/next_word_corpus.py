"""A student's vocabulary and corpus, and the windows that a network may have been trained on."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from grader.evidence import Fields, Items, Numbers, Value, Words
from grader.tasks.scaling import Rows
from grader.tasks.values import number

MOST_CHARACTERS = 2_000_000
GLANCE = 20_000
MOST_SPLITS = 3
MOST_NUMBERS = 4_000_000
"""In the windows of one corpus."""
COVERAGE_SLACK = 0.1

Vocabulary = dict[str, int]
Lines = tuple[tuple[int, ...], ...]

Splitter = Callable[[str], list[str]]

_SPLITTERS: tuple[Splitter, ...] = (
    str.split,
    re.compile(r"\w+").findall,
    re.compile(r"\w+|[^\w\s]").findall,
    re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*").findall,
    lambda line: re.sub(r"[^\w\s]", "", line).split(),
)
_UNKNOWN = re.compile(r"[<\[]?(oov|unk|unknown)[>\]]?", re.IGNORECASE)


def vocabulary(value: Value) -> Vocabulary:
    """From the words in order, from words to indexes, or from indexes to words. Empty for anything else."""
    if isinstance(value, Words) and not value.single:
        return {word: index for index, word in enumerate(value.words)}
    found = {}
    for key, entry in value.fields.items() if isinstance(value, Fields) else ():
        if isinstance(entry, Words) and entry.single and key.isdecimal() and len(key) < 10:
            found["".join(entry.words)] = int(key)
        elif (index := number(entry)) is not None and 0 <= index < 1e9:
            found[key] = int(index)
    return found


def _filter(words: Vocabulary) -> Splitter:
    """A Tokenizer's, whatever its `filters` were: it splits at every sign that none of its words holds."""
    signs = {sign for word in words if not _UNKNOWN.fullmatch(word) for sign in re.findall(r"\W", word)}
    return re.compile(rf"[\w{re.escape(''.join(sorted(signs - {' '})))}]+").findall


def _numbered(corpus: Value) -> Lines:
    """A corpus that is indexes already: one sequence, or one for each line."""
    members = corpus.items if isinstance(corpus, Items) else (corpus,)
    arrays = (m.array for m in members if isinstance(m, Numbers) and m.array.dtype.kind in "iu")
    return tuple(tuple(line) for a in arrays if a.ndim in (1, 2) for line in np.atleast_2d(a).tolist())


def _lines(corpus: Value) -> list[str]:
    if isinstance(corpus, Items):
        lines = [" ".join(member.words) for member in corpus.items if isinstance(member, Words)]
    else:
        lines = list(corpus.words) if isinstance(corpus, Words) else []
    return _first(lines[0].split("\n") if len(lines) == 1 else lines, MOST_CHARACTERS)


def _first(lines: list[str], characters: int) -> list[str]:
    ends = np.cumsum([len(line) + 1 for line in lines])
    return [line[:characters] for line in lines[: np.searchsorted(ends, characters) + 1]]


def encodings(corpus: Value, words: Vocabulary) -> list[Lines]:
    """As indexes, split in each usual way that the vocabulary bears out; -1 is a word that it lacks."""
    if numbered := _numbered(corpus):
        return [numbered]
    cased = any(
        word != word.lower() and word[0] not in "<[" and not _UNKNOWN.fullmatch(word) for word in words
    )
    lines = [line if cased else line.lower() for line in _lines(corpus)]

    def encoded(lines: list[str], split: Splitter) -> Lines:
        return tuple(tuple(words.get(word, -1) for word in split(line)) for line in lines)

    glance = _first(lines, GLANCE)
    tried = {encoded(glance, split): split for split in (*_SPLITTERS, _filter(words))}
    known = {
        split: 1 - sum(line.count(-1) for line in found) / max(sum(map(len, found)), 1)
        for found, split in tried.items()
    }
    best = sorted(known, key=known.__getitem__, reverse=True)[:MOST_SPLITS]
    return [encoded(lines, split) for split in best if known[split] >= known[best[0]] - COVERAGE_SLACK]


def kept(lines: Lines, words: Vocabulary, size: int) -> list[list[int]]:
    """As a Tokenizer with `num_words=size` leaves them: rarer words become unknown, or are dropped."""
    unknown = next((i for word, i in words.items() if word != "unknown" and _UNKNOWN.fullmatch(word)), None)
    if unknown is not None and unknown < size:
        return [[index if 0 <= index < size else unknown for index in line] for line in lines]
    return [[index for index in line if 0 <= index < size] for line in lines]


@dataclass(frozen=True)
class Windows:
    rows: Rows
    """A window, then the word that follows it."""

    def _firsts(self, columns: int) -> Rows:
        weights = np.random.default_rng(0).integers(1, 2**62, columns)
        return np.sort(np.unique(self.rows[:, :columns] @ weights, return_index=True)[1])

    @cached_property
    def distinct(self) -> Rows:
        """A refrain counts once, so that repeating one line does not make a corpus easy."""
        return np.asarray(self.rows[self._firsts(self.rows.shape[1])])

    @cached_property
    def floor(self) -> float:
        """The accuracy of always answering with the commonest word."""
        return float(np.unique(self.distinct[:, -1], return_counts=True)[1].max() / len(self.distinct))

    @cached_property
    def ceiling(self) -> float:
        """The best accuracy there can be, where one window is followed by several words."""
        return len(self._firsts(self.rows.shape[1] - 1)) / len(self.distinct)


def windows(lines: list[list[int]], length: int) -> Iterator[Windows]:
    """Sliding over the whole text; over each line; and over each line with zeros before it."""
    most = MOST_NUMBERS // (length + 1)
    whole = np.array([index for line in lines for index in line][:most], np.int32)
    if len(whole) <= length:
        return
    yield Windows(sliding_window_view(whole, length + 1))
    place = np.array([position for line in lines for position in range(len(line))][:most])
    if 0 < np.count_nonzero(place) < len(whole) - 1:
        rows = sliding_window_view(np.r_[np.zeros(length, np.int32), whole], length + 1)
        if (place >= length).any():
            yield Windows(rows[place >= length])
        yield Windows((rows * (np.arange(length, -1, -1) <= place[:, None]))[place > 0])

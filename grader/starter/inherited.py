"""What a hand-in has from the starter, and so is not the student's own."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass

from grader import i18n
from grader.job import Language
from grader.rubric import Lab
from grader.starter.cells import cells, data_sets
from grader.starter.data_cell import outline
from grader.submission import Source

PHRASE = 5
"""So many words in a row are met again only when they are copied."""

_NOT_PROSE = re.compile(r"(?:https?://|data:|attachment:)\S+|</?[A-Za-z][^<>\n]{0,200}>|\\[A-Za-z]+")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_LANGUAGES: tuple[Language, ...] = ("python", "r")

Words = tuple[str, ...]


@dataclass(frozen=True)
class _Wording:
    lab: Lab
    lines: set[Words]
    phrases: set[Words]


_known: dict[str, _Wording] = {}
_reading = threading.Lock()


def given_code(lab: Lab, variant: int | None, language: Language = "python") -> str:
    """The starter's code, with the embedded data left out."""
    return "\n\n".join(cell.text for cell in _outline(lab, variant, language) if cell.kind == "code")


def own_words(lab: Lab, variant: int | None, prose: str) -> int:
    """The words of a write-up that neither come from a starter, of any variant, nor repeat earlier ones."""
    starter = _wording(lab)
    words = tuple(word for line in _lines(prose) if line not in starter.lines for word in line)
    seen: set[Words] = set()
    copied = covered = 0
    for start, phrase in enumerate(_phrases(words)):
        if phrase in seen or phrase in starter.phrases:
            copied += start + PHRASE - max(start, covered)
            covered = start + PHRASE
        seen.add(phrase)
    return len(words) - copied


def _outline(lab: Lab, variant: int | None, language: Language) -> list[Source]:
    return cells(lab, variant, language, outline(data_sets(lab, variant), language))


def _wording(lab: Lab) -> _Wording:
    with _reading:
        if lab.name not in _known or _known[lab.name].lab is not lab:
            texts = set()
            for code in i18n.LANGUAGES:
                with i18n.speaking(code):
                    texts |= {cell.text for language in _LANGUAGES for cell in _outline(lab, None, language)}
            # Of a line of code, a script's prose keeps the comment alone.
            texts |= {line.partition("#")[2] for text in texts for line in text.splitlines()}
            lines = {line for text in texts for line in _lines(text)}
            passages = (tuple(word for line in _lines(text) for word in line) for text in texts)
            _known[lab.name] = _Wording(
                lab, lines, {phrase for words in passages for phrase in _phrases(words)}
            )
        return _known[lab.name]


def _lines(text: str) -> Iterator[Words]:
    return (tuple(_WORD.findall(line)) for line in _NOT_PROSE.sub(" ", text).casefold().splitlines())


def _phrases(words: Words) -> Iterator[Words]:
    return (words[start : start + PHRASE] for start in range(len(words) - PHRASE + 1))

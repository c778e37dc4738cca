"""Predict the next word of the student's own corpus with a recurrent network.

The course asks to learn the text, so nothing is withheld. Accuracy is placed between what word frequency
gives on that corpus and the best that its windows allow.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from grader.datasets import DataSet
from grader.evidence import Evidence, Snapshot
from grader.i18n import _
from grader.job import Language, Request
from grader.measurements import TaskMeasurement, Verdict
from grader.message import Message, joined, msg
from grader.network.analysis import describe, objection
from grader.network.format import Network
from grader.network.plan import plan
from grader.network.replay import ReplayError, disagreement, replay
from grader.pictures import Table
from grader.tasks import next_word_corpus as corpus
from grader.tasks.architecture import Architecture
from grader.tasks.base import Metric, Setting, Task
from grader.tasks.candidates import origin, unreadable
from grader.tasks.claims import Claims
from grader.tasks.contract import parts_contract
from grader.tasks.labels import NO_CLASS, probabilities
from grader.tasks.next_word_corpus import Lines, Vocabulary, Windows
from grader.tasks.parts import Parts
from grader.tasks.scaling import Rows, spread
from grader.tasks.values import number

RANKED_ROWS = 100
MEASURED_ROWS = 2000
MOST_VOCABULARIES, MOST_TEXTS = 4, 12
LONGEST_WINDOW = 256
AT_ONCE = 2**24
PHRASES, PHRASE_WORDS = 4, 12
LEARNT = 0.1
SURE = 3
"""An answer must be this many times likelier than a guess. Otherwise an untrained network's own babble
would do as a corpus."""
CLAIM_TOLERANCE = 0.03
"""A last epoch's running accuracy, and ours on a sample of a long corpus, are each a little off."""


@dataclass(frozen=True)
class Speaker:
    """A network as a function from windows of indexes to the next index."""

    snapshot: Snapshot
    network: Network
    size: int
    """Of its output."""

    @property
    def shape(self) -> tuple[int, ...]:
        return self.network.shape

    def __call__(self, windows: Rows) -> Rows:
        step = max(1, AT_ONCE // (self.size * self.shape[0]))
        return np.concatenate([self._next(windows[i : i + step]) for i in range(0, len(windows), step)])

    def _next(self, windows: Rows) -> Rows:
        if len(self.shape) == 2 and self.shape[1] > 1:
            windows = windows[..., None] == np.arange(self.shape[1])
        scores = replay(self.network, windows)[0].reshape(len(windows), -1, self.size)[:, -1]
        return np.where(probabilities(scores).max(1) > SURE / self.size, scores.argmax(1), NO_CLASS)

    def accuracy(self, rows: Rows, most: int) -> float:
        rows = spread(rows, most)
        return float(np.mean(self(rows[:, :-1]) == rows[:, -1]))


@dataclass(frozen=True)
class Attempt:
    speaker: Speaker
    words: Vocabulary
    windows: Windows

    def learnt(self, most: int) -> float:
        accuracy, windows = self.speaker.accuracy(self.windows.distinct, most), self.windows
        return float(np.clip((accuracy - windows.floor) / (windows.ceiling - windows.floor), 0, 1))


class NextWord(Task):
    metrics: ClassVar = {
        "learnt": Metric(label=msg("learnt share of the corpus"), higher_is_better=True),
    }
    claims: ClassVar = ("accuracy",)

    kind: Literal["next-word"]
    data: tuple[DataSet, ...] = Field((), description="Texts served to students who bring none.")
    min_words: int = Field(300, ge=10, description="The fewest different words in the corpus.")
    architecture: Architecture = Architecture(
        allow=("embedding", "dense", "conv", "pool"), require_one=("lstm", "gru"), strict=True
    )

    def data_sets(self) -> tuple[DataSet, ...]:
        return self.data

    def request(self, setting: Setting) -> Request:
        return setting.request(parts=("vocabulary", "corpus"), shapes=((3,),))

    def floor(self, setting: Setting) -> dict[str, float]:
        return {"learnt": 0.0}

    @np.errstate(all="ignore")
    def measure(self, evidence: Evidence, setting: Setting) -> TaskMeasurement:
        parts = Parts.of(evidence, setting, "model")
        texts = list(_texts(parts))
        speakers, ranked, problems = [], [], []
        for snapshot in parts.snapshots("model", "network"):
            try:
                if snapshot.network is None:
                    problems.append(unreadable(snapshot, snapshot.problem))
                elif speaker := _speaker(snapshot):
                    speakers.append(speaker)
                    faulty = bool(self.architecture.faults(describe(snapshot.network)))
                    for attempt in self._attempts(speaker, texts):
                        learnt = attempt.learnt(RANKED_ROWS)
                        ranked.append((learnt >= LEARNT, not faulty, learnt, attempt))
            except ReplayError as error:
                problems.append(unreadable(snapshot, error.message))
        ranked.sort(key=lambda found: found[:3], reverse=True)
        if problems and not (ranked and ranked[0][0]):
            return TaskMeasurement(doubt=problems[0])
        if not ranked:
            return self._lacking(speakers, texts, evidence, setting)
        best, *others = (found[3] for found in ranked)
        try:
            return self._assess(best, [a for a in others if a.speaker is best.speaker], evidence, setting)
        except ReplayError as error:
            return TaskMeasurement(doubt=unreadable(best.speaker.snapshot, error.message))

    def _attempts(self, speaker: Speaker, texts: list[tuple[Vocabulary, Lines]]) -> Iterator[Attempt]:
        for words, lines in texts:
            kept = corpus.kept(lines, words, speaker.size)
            if _different(kept, words) >= self.min_words:
                for windows in corpus.windows(kept, speaker.shape[0]):
                    # A way of cutting windows that leaves most of the corpus out is no test of it.
                    varied = len(np.unique(windows.rows[:, -1])) >= self.min_words / 2
                    if varied and windows.ceiling > 2 * windows.floor:
                        yield Attempt(speaker, words, windows)

    def _lacking(
        self,
        speakers: list[Speaker],
        texts: list[tuple[Vocabulary, Lines]],
        evidence: Evidence,
        setting: Setting,
    ) -> TaskMeasurement:
        marking = msg(
            'Set `{answer} = {{"model": model, "vocabulary": word_to_index, "corpus": text}}`.',
            answer=setting.marker("answer"),
        )
        if not speakers:
            missing = msg("No network that takes a window of words and scores every word was found.")
            return TaskMeasurement(failure=joined(missing, marking))
        counts = [
            _different(corpus.kept(lines, words, s.size), words) for s in speakers for words, lines in texts
        ]
        if not counts:
            failure = joined(msg("The vocabulary or the corpus was not found."), marking)
        elif max(counts) < self.min_words:
            failure = msg(
                "Different words of the corpus that the network knows: {found}; {needed} are needed. "
                "Take a longer text, or raise `num_words`.",
                found=max(counts),
                needed=self.min_words,
            )
        else:
            failure = msg("In this corpus a window tells next to nothing of the next word. Take a real text.")
        latest = speakers[0]
        return TaskMeasurement(
            failure=failure, origin=origin(latest.snapshot, evidence), structure=describe(latest.network)
        )

    def _assess(
        self, best: Attempt, others: list[Attempt], evidence: Evidence, setting: Setting
    ) -> TaskMeasurement:
        snapshot, network = best.speaker.snapshot, best.speaker.network
        structure = describe(network)
        faults = self.architecture.faults(structure)
        failure = self.architecture.refusal(faults)
        claims = Claims.of(evidence, setting, structure)
        note = msg(
            "On your corpus, with windows of {length} words, word frequency gives an accuracy of "
            "{floor:.3f}, and the best possible is {ceiling:.3f}. "
            "The learnt share runs from the one to the other.",
            length=best.speaker.shape[0],
            floor=best.windows.floor,
            ceiling=best.windows.ceiling,
        )
        verdicts = {"accuracy": _verdict(claims, [best, *others])} if "accuracy" in claims.fields else {}
        return TaskMeasurement(
            failure=failure,
            doubt=None if failure else objection(network) or disagreement(snapshot),
            origin=origin(snapshot, evidence),
            snapshot=snapshot.id,
            structure=structure,
            faults=faults,
            metrics={"learnt": best.learnt(MEASURED_ROWS)},
            notes=(note,),
            claims=verdicts,
            pictures=(_phrases(best),),
        )

    def contract(self, setting: Setting, language: Language) -> str:
        parts = {
            "model": _("the trained network"),
            "vocabulary": _("the Tokenizer, or a dictionary from each word to its index"),
            "corpus": _("the text that it was trained on, or the list of its words"),
        }
        return parts_contract(
            setting, language, parts, {"accuracy": _("the share of windows whose next word it gets right")}
        )


def _texts(parts: Parts) -> Iterator[tuple[Vocabulary, Lines]]:
    """What was marked comes first. What was found may be the part of it that the network was trained on."""
    vocabularies, corpora = (
        [*(parts.values(name) if name in parts.marked else ()), *parts.found(name)]
        for name in ("vocabulary", "corpus")
    )
    distinct = {tuple(words.items()): words for words in map(corpus.vocabulary, vocabularies) if words}
    for words in islice(distinct.values(), MOST_VOCABULARIES):
        encodings = dict.fromkeys(lines for value in corpora for lines in corpus.encodings(value, words))
        yield from ((words, lines) for lines in islice(encodings, MOST_TEXTS))


def _speaker(snapshot: Snapshot) -> Speaker | None:
    network = snapshot.network
    assert network is not None
    size = plan(network).shapes[network.outputs[0]][-1:]
    suits = len(network.shape) in (1, 2) and network.shape[0] <= LONGEST_WINDOW and size > (1,)
    return Speaker(snapshot, network, size[0]) if suits else None


def _different(lines: list[list[int]], words: Vocabulary) -> int:
    """Numbers and punctuation are no words."""
    real = {index for word, index in words.items() if any(map(str.isalpha, word))}
    return len(real.intersection(index for line in lines for index in line))


def _verdict(claims: Claims, attempts: list[Attempt]) -> Verdict:
    claimed = number(claims.fields["accuracy"]) or 0.0
    share = claimed / 100 if claimed > 1 else claimed
    first = None
    for attempt in attempts[:MOST_TEXTS]:
        ours = attempt.speaker.accuracy(attempt.windows.rows, MEASURED_ROWS)
        first = first or claims.share(ours)
        if abs(ours - share) <= CLAIM_TOLERANCE and claimed:
            return claims.share(ours).model_copy(update={"true": True})
    assert first is not None
    return first


def _phrases(attempt: Attempt) -> Table:
    names = {index: word[:40] for word, index in attempt.words.items()}
    names[NO_CLASS] = "?"
    length = attempt.speaker.shape[0]
    texts = spread(attempt.windows.distinct, PHRASES)[:, :-1]
    for _step in range(PHRASE_WORDS):
        texts = np.c_[texts, attempt.speaker(np.maximum(texts[:, -length:], 0))]
    rows = tuple(
        tuple(
            " ".join(names[i] for i in part.tolist() if i in names) for part in (text[:length], text[length:])
        )
        for text in texts
    )
    header: tuple[Message, ...] = (msg("given"), msg("continued"))
    return Table(title=msg("Text that the network generates"), header=header, rows=rows)

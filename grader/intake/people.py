"""Who is who: the people of one list matched with those of another, and never by a guess."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from difflib import get_close_matches
from functools import cached_property

from grader.intake import names
from grader.message import Message

OWN_IDS = ("canvas", "email", "login", "record_book", "sis")
"""Those that stay with a person from lab to lab, the surest first."""


@dataclass(frozen=True)
class Person:
    name: str
    group: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    variant: int | None = None
    submitted_at: datetime | None = None
    doubt: Message | None = None
    aliases: tuple[str, ...] = ()
    """The name as other lists spell it."""

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, *self.aliases)))

    def merged(self, other: "Person") -> "Person":
        return replace(
            self,
            name=self.name or other.name,
            group=self.group or other.group,
            ids=other.ids | self.ids,
            variant=other.variant if self.variant is None else self.variant,
            submitted_at=self.submitted_at or other.submitted_at,
            doubt=self.doubt or other.doubt,
            aliases=(*self.aliases, *other.spellings),
        )


@dataclass(frozen=True)
class Match:
    sure: int | None
    possible: tuple[int, ...] = ()


class Directory:
    """A list of people, indexed so that looking up a whole class takes time in proportion to it."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for index, person in enumerate(people):
            keys = [(kind, value.casefold()) for kind, value in person.ids.items()]
            handles = [
                person.ids.get(kind, "") for kind in ("folder", "login", "email", "record_book", "sis")
            ]
            handles.append(person.ids.get("email", "").partition("@")[0])
            keys += [("handle", " ".join(names.words(handle))) for handle in handles if handle]
            for name in person.spellings:
                keys += [("name", names.in_order(name)), *(("joined", x) for x in names.run_together(name))]
                keys += [("word", word) for word in names.words(name) if len(word) > 1]
            for key in keys:
                self._index[key].add(index)

    def match(self, others: Sequence[Person]) -> list[Match]:
        """One match for each of `others`. Where two fit one person equally well, neither is sure."""
        found = [self._fitting(other) for other in others]
        claims = Counter((index, rank) for rank, fitting in found for index in fitting)
        best: dict[int, int] = {}
        for rank, fitting in found:
            if len(fitting) == 1:
                best[fitting[0]] = min(rank, best.get(fitting[0], rank))
        sure = [
            fitting[0]
            if len(fitting) == 1 and best[fitting[0]] == rank and claims[fitting[0], rank] == 1
            else None
            for rank, fitting in found
        ]
        taken = set(sure)
        return [
            Match(
                index, () if index is not None else tuple(fitting or sorted(self._resembling(other) - taken))
            )
            for other, index, (_rank, fitting) in zip(others, sure, found, strict=True)
        ]

    def _get(self, kind: str, value: str) -> set[int]:
        return self._index.get((kind, value), set())

    def _fitting(self, other: Person) -> tuple[int, list[int]]:
        """Those who fit by the surest sign that anyone fits by, and that sign's rank."""
        words = names.words(other.name)

        def by_id() -> set[int]:
            ids = [(kind, other.ids[kind].casefold()) for kind in ("moodle", *OWN_IDS) if kind in other.ids]
            found = next((hit for kind, value in ids if len(hit := self._get(kind, value)) == 1), set())
            # Moodle numbers groups and participants alike, so there the name must not say otherwise.
            return {
                i for i in found if "moodle_folder" not in other.ids or self._may_be_called(i, other.name)
            }

        def by_part() -> set[int]:
            rarest = sorted(filter(None, (self._get("word", word) for word in words)), key=len)[:3]
            near = set().union(*rarest)
            return {
                index
                for index in near
                for name in (other.name, names.bare(other.name, self.people[index].group))
                if any(names.agree(name, spelling) for spelling in self.people[index].spellings)
            }

        signs = (
            by_id,
            lambda: self._get("handle", " ".join(words)),
            lambda: self._get("name", names.in_order(other.name)) if words else set(),
            lambda: self._get("joined", "".join(words)) if words else set(),
            by_part,
        )
        for rank, sign in enumerate(signs):
            fitting = sorted(i for i in sign() if rank == 0 or not _different(self.people[i], other))
            if fitting:
                return rank, [i for i in fitting if self._singled_out(i, other)] or fitting
        return len(signs), []

    def _may_be_called(self, index: int, name: str) -> bool:
        own = {word for spelling in self.people[index].spellings for word in names.words(spelling)}
        return not own or not name or bool(own & set(names.words(name)))

    def _singled_out(self, index: int, other: Person) -> bool:
        """Among namesakes, by the group or number that the other list gives or a folder's name holds."""
        person = self.people[index]
        text = f" {' '.join(names.words(' '.join([other.name, other.group, other.ids.get('sis', '')])))} "
        marks = (person.group, person.ids.get("record_book", ""))
        return any(f" {' '.join(names.words(mark))} " in text for mark in marks if names.words(mark))

    @cached_property
    def _latin(self) -> dict[str, set[int]]:
        from anyascii import anyascii

        latin: dict[str, set[int]] = defaultdict(set)
        for (kind, text), indexes in self._index.items():
            if kind in ("word", "handle") or (kind == "joined" and not any(map(str.isdigit, text))):
                latin[anyascii(text)] |= indexes
        return latin

    def _resembling(self, other: Person) -> set[int]:
        """Those with most in common: a surname alone, a number, a misprint, the name in Latin letters."""
        from anyascii import anyascii

        votes: Counter[int] = Counter()
        for word in (anyascii(word) for word in names.words(other.name) if len(word) > 2):
            close = [word] if word in self._latin or word.isdigit() else self._close(word)
            votes.update({index for text in close for index in self._latin.get(text, ())})
        most = max(votes.values(), default=0)
        likeliest = {
            index
            for index, count in votes.items()
            if count == most
            and not _different(self.people[index], other)
            and not names.numbered_apart(self.people[index].name, other.name)
        }
        return likeliest if len(likeliest) <= 4 else set()

    def _close(self, word: str) -> list[str]:
        alike = [text for text in self._latin if text[:1] == word[:1] and abs(len(text) - len(word)) < 4]
        return get_close_matches(word, alike, cutoff=0.75)


def _different(one: Person, other: Person) -> bool:
    """Canvas gives nobody two numbers; e-mails and logins do differ between a teacher's list and an LMS."""
    return len({person.ids["canvas"] for person in (one, other) if "canvas" in person.ids}) > 1

"""The class page: what waits for the teacher, and how the class did."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grader.message import Message
from grader.reports import wording
from grader.reports.pages import render
from grader.results import CheckResult, Figure, Graded, Heading

BINS = 10


@dataclass(frozen=True)
class Tally:
    """How the class did on one check."""

    title: Message
    counts: Counter[str]

    @property
    def lost(self) -> int:
        return self.counts["failed"] + self.counts["partial"]


@dataclass(frozen=True)
class Dot:
    place: float
    """In per cent of the scale."""
    graded: Graded
    figure: Figure
    status: str


@dataclass(frozen=True)
class Band:
    """The students who faced one threshold."""

    variants: list[int]
    figure: Figure
    threshold: float
    reference: float | None
    dots: list[Dot]


@dataclass(frozen=True)
class Comparison:
    """One metric of one check."""

    title: Message
    figure: Figure
    scale: "Scale"
    median: float
    bands: list[Band]


class Scale:
    """Places a metric in per cent, better to the right. Errors span decades, so theirs is logarithmic."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        values = [v for f in figures for v in (f.measured, f.threshold, f.reference) if v is not None]
        positive = [value for value in values if value > 0]
        self.rising = figures[0].higher_is_better
        self.logarithmic = not self.rising and max(positive, default=0) > 20 * min(positive, default=1)
        if self.logarithmic:
            # One diverged network must not squeeze the class into a corner.
            middle = statistics.median(f.threshold for f in figures) or statistics.median(positive)
            values = [min(max(value, middle / 1e4), middle * 1e4) for value in positive]
        self.low, self.high = min(values), max(values)

    def __call__(self, value: float) -> float:
        ends = [self.low, min(max(value, self.low), self.high), self.high]
        low, middle, high = map(math.log, ends) if self.logarithmic else ends
        share = (middle - low) / (high - low) if high > low else 0.5
        return round(3 + 94 * (share if self.rising else 1 - share), 1)


def _spread(graded: Sequence[Graded]) -> list[Counter[str]]:
    """Per tenth of the maximum, how many results of each standing."""
    bins: list[Counter[str]] = [Counter() for _ in range(BINS)]
    for one in graded:
        tenth = int(round(BINS * one.result.score / (one.result.max_score or 1), 6))
        bins[min(tenth, BINS - 1)][wording.standing(one)] += 1
    return bins


def _tallies(graded: Sequence[Graded]) -> list[Tally]:
    tallies: dict[str, Tally] = {}
    for check in (check for one in graded for check in one.result.checks if check.kind != "hold"):
        status = "review" if check.pending else check.status
        tallies.setdefault(check.id, Tally(check.title, Counter())).counts[status] += 1
    return sorted(tallies.values(), key=lambda tally: -tally.lost)


def _comparisons(graded: Sequence[Graded]) -> Iterator[Comparison]:
    metrics: dict[tuple[str, str], list[tuple[Graded, CheckResult, Figure]]] = defaultdict(list)
    for one in graded:
        for check in one.result.checks:
            for figure in check.figures:
                if figure.measured is not None and math.isfinite(figure.measured):
                    metrics[check.id, figure.metric].append((one, check, figure))
    for entries in metrics.values():
        # A figure that is in doubt may be a fake's, far from any network's.
        figures = [figure for _one, check, figure in entries if not check.pending] or [e[2] for e in entries]
        scale = Scale(figures)
        groups: dict[tuple[float, float | None], list[Dot]] = defaultdict(list)
        for one, check, figure in entries:
            dot = Dot(scale(figure.measured or 0), one, figure, check.status)
            groups[figure.threshold, figure.reference].append(dot)
        bands = [
            Band(
                sorted({dot.graded.result.variant for dot in dots if dot.graded.result.variant is not None}),
                dots[0].figure,
                scale(threshold),
                None if reference is None else scale(reference),
                dots,
            )
            for (threshold, reference), dots in groups.items()
        ]
        median = statistics.median(figure.measured or 0 for figure in figures)
        yield Comparison(
            entries[0][1].title, figures[0], scale, median, sorted(bands, key=lambda b: b.variants)
        )


def class_page(heading: Heading, graded: Sequence[Graded], write_ups: Mapping[str, Mapping[str, str]]) -> str:
    """`write_ups` gives, by student, each write-up's name and address."""
    everyone = wording.pending_first(graded)
    handed_in = [one for one in everyone if wording.standing(one) != "missing"]
    settled = [one.result.score for one in handed_in if not one.result.pending]
    spread = _spread(handed_in)
    return render(
        "class.html",
        heading=heading,
        handed_in=handed_in,
        pending=[one for one in handed_in if one.result.pending],
        absent=everyone[len(handed_in) :],
        counts=Counter(map(wording.standing, everyone)),
        median=statistics.median(settled) if settled else None,
        spread=spread,
        tallest=max(counts.total() for counts in spread),
        tallies=_tallies(handed_in),
        comparisons=list(_comparisons(handed_in)),
        write_ups=write_ups,
    )

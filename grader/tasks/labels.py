"""Class labels as students code them, and the figures of a confusion matrix."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from grader.datasets.records import About
from grader.tasks.scaling import Rows, flat

NO_CLASS = -1
EVERY_ORDER_UP_TO = 4
UNUSUAL_ORDER_GAIN = 0.1


def named(name: str, data: About) -> int:
    """The class that a name stands for."""
    known = {**data.aliases, **{label: index for index, label in enumerate(data.classes)}}
    return {key.casefold(): index for key, index in known.items()}.get(name.strip().casefold(), NO_CLASS)


def codes(answers: Rows, data: About) -> tuple[Rows, bool]:
    """A small whole number for each row, and whether these are already our class indexes.

    Answers may be names, one score per class, a probability of the second class, or a number near the
    class's code.
    """
    count = len(data.classes)
    if answers.dtype.kind in "US":
        names, indexes = np.unique(answers.reshape(len(answers)), return_inverse=True)
        classes = np.array([named(str(name), data) for name in names])
        return (classes[indexes], True) if (classes != NO_CLASS).all() else (indexes, False)
    answers = flat(answers).astype(float)
    broken = ~np.isfinite(answers).all(1)
    if answers.shape[1] == count:
        found = answers.argmax(1)
    elif answers.shape[1] == 1:
        found = np.rint(np.clip(np.nan_to_num(answers[:, 0]), 0, 10_000)).astype(int)
    else:
        raise ValueError("neither one output nor one per class")
    return np.where(broken, NO_CLASS, found), False


def usual_orders(data: About) -> list[Rows]:
    """The file's order and the alphabet's, also under the classes' other names."""
    spellings = [{label: index for index, label in enumerate(data.classes)}]
    if len(data.aliases) == len(data.classes):
        spellings.append(dict(data.aliases))
    return [np.arange(len(data.classes)), *(np.array([s[name] for name in sorted(s)]) for s in spellings)]


def _orders(data: About, found: Rows, truth: Rows) -> Iterator[tuple[Rows, float]]:
    count = len(data.classes)
    yield from ((order, 0.0) for order in usual_orders(data))
    if count <= EVERY_ORDER_UP_TO:
        yield from ((np.array(order), UNUSUAL_ORDER_GAIN) for order in permutations(range(count)))
    elif not all(label.isdigit() for label in data.classes):
        votes = confusion(np.clip(found, 0, count - 1), truth, count).astype(float)
        order = np.zeros(count, int)
        for _ in range(count):
            code, label = np.unravel_index(votes.argmax(), votes.shape)
            order[code], votes[code], votes[:, label] = label, -1, -1
        yield order, UNUSUAL_ORDER_GAIN


def decoding(found: Rows, truth: Rows, data: About) -> Rows:
    """The table from codes to classes that agrees best with `truth`. An unusual one must be clearly
    better."""
    tables = [
        (np.r_[order[:first], order], handicap + 1e-6 * first)
        for first in (0, 1)  # codes may start at 1
        for order, handicap in _orders(data, np.maximum(found - first, 0), truth)
    ]
    if all(label.isdigit() and int(label) <= 10_000 for label in data.classes):
        values = np.array([*map(int, data.classes)])
        tables.append((np.abs(np.arange(values.max() + 1)[:, None] - values).argmin(1), 0.0))
    count = len(data.classes)
    best: tuple[Rows, float] = max(
        tables, key=lambda t: recalls(confusion(truth, decode(found, t[0]), count), truth).mean() - t[1]
    )
    return best[0]


def decode(found: Rows, table: Rows) -> Rows:
    return np.where(found == NO_CLASS, NO_CLASS, table[np.clip(found, 0, len(table) - 1)])


def confusion(truth: Rows, answers: Rows, count: int) -> Rows:
    """True classes in rows. A row with no answer is in no cell."""
    kept = answers != NO_CLASS
    return np.bincount(truth[kept] * count + answers[kept], minlength=count * count).reshape(count, count)


def recalls(matrix: Rows, truth: Rows) -> Rows:
    """Of each class that occurs."""
    sizes = np.bincount(truth, minlength=len(matrix))
    return np.asarray(matrix.diagonal()[sizes > 0] / sizes[sizes > 0])


def probabilities(outputs: Rows, *, sums: bool = False) -> Rows:
    """Class probabilities from probabilities, independent sigmoids or logits; or from `sums` of kernels."""
    if outputs.shape[1] == 1:
        bounded = ((outputs >= 0) & (outputs <= 1)).all()
        outputs = np.c_[1 - outputs, outputs] if bounded else np.c_[np.zeros_like(outputs), outputs]
    if not ((outputs >= 0) & (sums | (outputs <= 1 + 1e-6))).all():
        outputs = np.exp(outputs - outputs.max(1, keepdims=True))
    return np.asarray(outputs / np.maximum(outputs.sum(1, keepdims=True), 1e-30))


def cross_entropy(chances: Rows, truth: Rows, least: float = 1e-7) -> float:
    """Keras's: no probability counts as less than `least`."""
    return float(-np.log(np.maximum(chances[np.arange(len(truth)), truth], least)).mean())

"""Which rows students never see, and what stands in their places."""

from collections import defaultdict

import numpy as np

from grader.datasets.records import Order, Whole
from grader.errors import GraderError
from grader.i18n import _


def split(whole: Whole, withhold: float, seed: int) -> tuple[Order, Order]:
    """The order of the served copy, and the hidden rows."""
    total = len(whole.rows)
    count = whole.fresh or round(withhold * total if withhold < 1 else withhold)
    if count == 0:
        return np.arange(total), np.arange(0)
    if count >= total:
        raise GraderError(
            _(
                "The data has {total} rows, so {count} cannot be withheld. Lower `withhold` in the rubric.",
                total=total,
                count=count,
            )
        )
    if whole.fresh or whole.about.period:
        return np.arange(total - count), np.arange(total - count, total)
    # Unlike Generator, RandomState promises the same stream in every NumPy: baselines depend on the split.
    random = np.random.RandomState(seed % 2**32)
    strata = _strata(whole)
    hidden = _draw(whole, strata, count, random)
    if not hidden.any():
        raise GraderError(
            _("No row can be withheld, since each class needs all that it has. Add rows, or check `target`.")
        )
    order = np.arange(total)
    for stratum in np.unique(strata[hidden]):
        places = np.flatnonzero(hidden & (strata == stratum))
        order[places] = np.resize(
            random.permutation(np.flatnonzero(~hidden & (strata == stratum))), len(places)
        )
    return order, np.flatnonzero(hidden)


def _strata(whole: Whole) -> Order:
    labels = whole.strata
    if labels is None:
        labels = whole.rows.targets if whole.about.classes else None
    if labels is None:
        return np.zeros(len(whole.rows), np.intp)
    return np.unique(labels, return_inverse=True)[1]


def _draw(whole: Whole, strata: Order, count: int, random: np.random.RandomState) -> np.ndarray:
    """Each stratum gives its share. Rows with equal inputs go together, or the served twin would leak."""
    twins: dict[bytes, list[int]] = defaultdict(list)
    for index, row in enumerate(whole.rows.inputs):
        twins[row.tobytes()].append(index)
    left = np.bincount(strata)
    wanted = np.diff(np.round(np.cumsum(left) * count / len(strata)), prepend=0)
    hidden = np.zeros(len(strata), bool)
    groups = list(twins.values())
    for pick in random.permutation(len(groups)):
        rows = groups[pick]
        if wanted[strata[rows[0]]] <= 0:
            continue
        taken = np.bincount(strata[rows], minlength=len(left))
        if (taken < left).all():
            hidden[rows] = True
            left -= taken
            wanted -= taken
    return hidden

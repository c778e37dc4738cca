"""Claims about a classifier, recomputed on the rows that the student names."""

from itertools import permutations

import numpy as np

from grader.datasets.records import About, Data
from grader.evidence import Numbers
from grader.measurements import Verdict
from grader.message import msg
from grader.tasks import labels
from grader.tasks.candidates import Mapping
from grader.tasks.claims import Claims, locate, unknown_rows, wrong_labels
from grader.tasks.scaling import Rows, flat, spread

BORDERLINE_ROWS = 0.001
"""The share of rows that another precision of arithmetic may move to another cell."""


def claimed_rows(claims: Claims, data: Data, into: Mapping) -> tuple[Rows, Rows]:
    """The data set's own rows that `test` names, with their classes. Raises `UnfoundedError`."""
    inputs, targets = claims.test()
    table, truth = data.public.inputs, data.public.targets
    assert truth is not None
    places = locate(inputs, table)
    if not all(map(len, places)):
        # Rows that were left as the network takes them are as good.
        scaled = np.concatenate(
            [flat(into(table[i : i + 4096])) for i in range(0, len(table), 4096)], dtype="float32"
        )
        places = max(places, locate(inputs, scaled), key=lambda found: sum(map(bool, map(len, found))))
    if unknown := sum(not len(found) for found in places):
        raise unknown_rows(unknown, len(inputs))
    first = np.array([found[0] for found in places])
    try:
        found, final = labels.codes(targets, data)
    except ValueError:
        raise wrong_labels(len(inputs), len(inputs)) from None
    given = found if final else labels.decode(found, labels.decoding(found, truth[first], data))
    # Twins may bear different labels, and either is right.
    if wrong := sum(label not in truth[twins] for label, twins in zip(given, places, strict=True)):
        raise wrong_labels(wrong, len(inputs))
    return table[first], given


def _shown(matrix: Rows) -> str:
    return (
        "[" + "; ".join(" ".join(f"{count:g}" for count in row) for row in spread(matrix, 12)[:, :12]) + "]"
    )


def matrix_verdict(claims: Claims, ours: Rows, data: About) -> Verdict:
    """The classes may stand in any order, and the truth in rows or in columns."""
    value = claims.fields.get("confusion_matrix")
    if not isinstance(value, Numbers) or value.array.ndim != 2 or not value.array.size:
        return Verdict(true=False, message=msg("`confusion_matrix` is not a table of counts."))
    claimed = value.array.astype(float)
    few = len(ours) <= labels.EVERY_ORDER_UP_TO
    orders = (
        [np.array(order) for order in permutations(range(len(ours)))] if few else labels.usual_orders(data)
    )

    def agrees(matrix: Rows) -> bool:
        # A class that never occurs, or is never answered, may have no row or column.
        for form in (
            matrix,
            matrix[matrix.any(1)][:, matrix.any(0)],
            matrix[:, matrix.any(0)],
            matrix[matrix.any(1)],
        ):
            if (
                form.shape == claimed.shape
                and np.abs(form - claimed).sum() <= 2 * BORDERLINE_ROWS * ours.sum()
            ):
                return True
        return False

    true = any(agrees(matrix[np.ix_(order, order)]) for order in orders for matrix in (ours, ours.T))
    text = msg(
        "`confusion_matrix`: you report {claimed}, we get {ours} (true classes in rows: {classes}).",
        claimed=_shown(claimed),
        ours=_shown(ours),
        classes=", ".join(data.classes),
    )
    return Verdict(true=true, message=msg("`confusion_matrix` agrees with ours.") if true else text)

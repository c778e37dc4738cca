"""The student's `reported` figures, each recomputed by us on the rows that the student names."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import numpy as np

from grader.evidence import Evidence, Fields, Numbers, Value
from grader.measurements import Verdict
from grader.message import Message, msg
from grader.network.structure import Structure
from grader.tasks.base import Setting
from grader.tasks.scaling import Rows, flat
from grader.tasks.values import blank, number, pair

LOSS_TOLERANCE = 0.05
# Room for a loss rounded to four places, and for a share rounded to two.
LOSS_ROUNDING = 5.1e-5
SHARE_ROUNDING = 0.0051
FEWEST_ROWS = 5
SAME_ROW = 1e-3


class UnfoundedError(Exception):
    """The rows named in `test` cannot bear out any claim."""

    def __init__(self, message: Message) -> None:
        self.message = message


def wrong_labels(wrong: int, total: int) -> UnfoundedError:
    return UnfoundedError(
        msg(
            "{wrong} of the {total} targets in `test` disagree with the data set. "
            "Check how they were prepared.",
            wrong=wrong,
            total=total,
        )
    )


def unknown_rows(unknown: int, total: int) -> UnfoundedError:
    return UnfoundedError(
        msg(
            "{unknown} of the {total} rows in `test` are not the task's. Give them raw, before any scaling.",
            unknown=unknown,
            total=total,
        )
    )


def locate(rows: Rows, table: Rows) -> list[Rows]:
    """For each row, the indexes of the table's rows that equal it but for rounding."""
    table = flat(table)
    if rows.shape[1] != table.shape[1]:
        return [np.empty(0, int)] * len(rows)
    # A few random projections tell rows apart, and sort: comparing all with all would not do for 70,000
    # digits.
    extent = table.max(0).astype(float) - table.min(0)
    directions = np.random.default_rng(0).normal(size=(table.shape[1], 5)) / np.sqrt(table.shape[1])
    directions /= np.where(extent > 0, extent, np.inf)[:, None]
    known = np.concatenate([table[i : i + 4096] @ directions for i in range(0, len(table), 4096)])
    order = np.argsort(known[:, 0])
    known, wanted = known[order], rows @ directions
    starts, stops = (np.searchsorted(known[:, 0], wanted[:, 0] + d) for d in (-SAME_ROW, SAME_ROW))
    return [
        order[start:stop][(np.abs(known[start:stop] - key) <= SAME_ROW).all(1)]
        for key, start, stop in zip(wanted, starts, stops, strict=True)
    ]


@dataclass(frozen=True)
class Claims:
    fields: dict[str, Value]
    structure: Structure | None

    @classmethod
    def of(cls, evidence: Evidence, setting: Setting, structure: Structure | None) -> Self:
        value = evidence.value(setting.task, "reported")
        fields = value.fields if isinstance(value, Fields) else {}
        return cls({key: field for key, field in fields.items() if not blank(field)}, structure)

    def verdicts(
        self, keys: Iterable[str], recompute: Callable[[], dict[str, Verdict]]
    ) -> dict[str, Verdict]:
        """The verdict on `architecture`, and those that `recompute` gives on the `keys` that were claimed."""
        found = {"architecture": self._architecture()} if "architecture" in self.fields else {}
        claimed = [key for key in keys if key in self.fields and key != "architecture"]
        if claimed:
            try:
                recomputed = recompute()
            except UnfoundedError as error:
                recomputed = dict.fromkeys(claimed, Verdict(true=False, message=error.message))
            found |= {key: recomputed[key] for key in claimed}
        return found

    def test(self) -> tuple[Rows, Rows]:
        with suppress(ValueError):
            inputs, targets = pair(self.fields.get("test"))
            if len(inputs) >= FEWEST_ROWS:
                return inputs, targets
        raise UnfoundedError(
            msg(
                "To be checked, a figure needs `test`: the pair (inputs, targets) on which it was obtained, "
                "with {rows} rows or more.",
                rows=FEWEST_ROWS,
            )
        )

    def loss(self, *ours: float, key: str = "loss") -> Verdict:
        """True if the claim is near any of `ours`; the first is the one that the statement names."""
        return self._figure(key, ours, lambda c, o: abs(c - o) <= LOSS_TOLERANCE * abs(o) + LOSS_ROUNDING)

    def share(self, ours: float, key: str = "accuracy") -> Verdict:
        return self._figure(key, (ours,), lambda c, o: abs((c / 100 if c > 1 else c) - o) <= SHARE_ROUNDING)

    def _figure(self, key: str, ours: tuple[float, ...], agree: Callable[[float, float], bool]) -> Verdict:
        claimed = number(self.fields.get(key))
        if claimed is None:
            return Verdict(true=False, message=msg("`{key}` is not a number.", key=key))
        true = any(np.isfinite(figure) and agree(claimed, figure) for figure in ours)
        text = msg(
            "`{key}`: you report {claimed:.4g}, we get {ours:.4g}.", key=key, claimed=claimed, ours=ours[0]
        )
        return Verdict(true=true, message=text)

    def _architecture(self) -> Verdict:
        value = self.fields["architecture"]
        if not isinstance(value, Numbers) or value.array.ndim != 1 or self.structure is None:
            return Verdict(
                true=False, message=msg("`architecture` is not a list of widths, such as [6, 8, 3].")
            )
        claimed, widths = value.array[:50].tolist(), list(self.structure.widths)
        text = msg(
            "`architecture`: you report {claimed}, we read {ours}.",
            claimed="-".join(f"{width:g}" for width in claimed),
            ours="-".join(map(str, widths)),
        )
        return Verdict(true=claimed == widths, message=text)

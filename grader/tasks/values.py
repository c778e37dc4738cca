"""Plain arrays from the values that a run marked."""

import numpy as np

from grader.evidence import Fields, Items, Numbers, Other, Value, Words
from grader.tasks.scaling import Rows


def blank(value: Value | None) -> bool:
    """Nothing, or the placeholder that a starter has there."""
    return value is None or (isinstance(value, Other) and value.type in ("NoneType", "ellipsis", "NULL"))


def plain(value: Value | None) -> Rows:
    """Numbers or names as an array. Raises `ValueError` for anything else."""
    if isinstance(value, Numbers):
        return value.array.astype(float)
    if isinstance(value, Words):
        return np.array([word[:100] for word in value.words])
    raise ValueError("neither numbers nor names")


def number(value: Value | None) -> float | None:
    """A single finite number."""
    if not isinstance(value, Numbers) or value.array.size != 1 or value.array.dtype == bool:
        return None
    found = float(value.array.item())
    return found if np.isfinite(found) else None


def pair(value: Value | None) -> tuple[Rows, Rows]:
    """`(inputs, targets)`: flat rows of finite numbers, and as many targets. Raises `ValueError`
    otherwise."""
    if isinstance(value, Numbers) and value.array.ndim > 1 and len(value.array) == 2:
        # Two arrays of one shape arrive as one.
        parts = list(value.array.astype(float))
    elif isinstance(value, Items | Fields):
        parts = [plain(part) for part in (value.items if isinstance(value, Items) else value.fields.values())]
    else:
        raise ValueError("not a pair")
    inputs, targets = parts
    if (
        not inputs.ndim
        or not targets.ndim
        or not inputs.size
        or not targets.size
        or len(inputs) != len(targets)
    ):
        raise ValueError("not as many targets as inputs")
    inputs = inputs.astype(float).reshape(len(inputs), -1)
    if not np.isfinite(inputs).all():
        raise ValueError("not finite")
    return inputs, targets

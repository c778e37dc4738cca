"""From raw rows to what entered the network."""

from collections.abc import Iterator, Sequence

import numpy as np

from grader.evidence import Scaler
from grader.network.elementwise import Tensor
from grader.network.glue.columns import Mapping, close, match
from grader.network.glue.windows import views


def _with_logarithms(rows: Tensor) -> Tensor:
    return np.hstack([rows, np.log(rows), np.log1p(rows)])


def _bases(width: int, inputs: int, forecast: bool) -> Iterator[Mapping]:
    yield np.asarray
    yield _with_logarithms
    if forecast:
        yield from views(width, inputs)


def fit_inputs(probes: Tensor, entered: Tensor, scalers: Sequence[Scaler], forecast: bool) -> Mapping | None:
    """Both tables are flat."""
    if probes.shape == entered.shape:
        # A scaler of the student's also knows the columns that are the same in every probe.
        for scaler in scalers:
            if scaler.scale.shape == scaler.shift.shape == probes.shape[1:]:
                scale, shift = scaler.scale.astype(float), scaler.shift.astype(float)
                if close(probes * scale + shift, entered).all():
                    return lambda rows: rows * scale + shift
    for base in _bases(probes.shape[1], entered.shape[1], forecast):
        if columns := match(base(probes), entered):
            return lambda rows: columns(base(rows))
    return None

"""From what left the network to the function's answers.

Nothing here mixes outputs, and every map of classes is one to one: glue must not do a network's work.
"""

from collections.abc import Callable, Iterator

import numpy as np

from grader.network.elementwise import ELEMENTWISE, Tensor
from grader.network.glue.columns import Mapping, close, match
from grader.network.glue.windows import SCALES, Frame, frames
from grader.network.kernels import KERNELS

Decoder = Callable[[Tensor, Tensor], Tensor]
"""Takes the network's outputs and the raw rows, both flat."""

_FAINT = 1e-3
_SQUASHES: tuple[Mapping, ...] = (
    np.asarray,
    lambda out: ELEMENTWISE["Sigmoid"]({}, out),
    lambda out: KERNELS["Softmax"]({}, out),
    lambda out: KERNELS["LogSoftmax"]({}, out),
    np.tanh,
    np.exp,
    lambda out: np.clip(out, 0, 1),
    lambda out: np.maximum(out, 0),
)


def _numbers(left: Tensor, answers: Tensor) -> Decoder | None:
    # Among many outputs (pixels) some barely move: their rounding is judged against the whole picture.
    spread = np.full(answers.shape[1], np.ptp(answers)) if left.shape[1] > 16 else None
    for squash in _SQUASHES:
        for scale, inverse in SCALES:
            columns = match(squash(left), scale(answers), search=left.shape[1] <= 16, spread=spread)
            if columns and columns.scale.any() and len(set(columns.picks)) == len(columns.picks):
                return lambda out, _: inverse(columns(squash(out)))
    return None


def fit_forecast(left: Tensor, answers: Tensor, history: Tensor, inputs: int) -> Decoder | None:
    def attempt(scale: Mapping, inverse: Mapping, frame: Frame) -> Decoder | None:
        centre, unit = frame(scale(history))
        relative = (scale(answers) - centre) / unit
        # Rounding grows with the answer, however little is left once the centre is taken off.
        columns = match(left, relative, search=False, spread=np.abs(scale(answers) / unit).max(axis=0) / 10)
        if (
            columns is None
            or np.ptp(relative * unit) <= _FAINT * np.ptp(scale(answers))
            or not columns.scale.any()
        ):
            return None

        def decode(out: Tensor, rows: Tensor) -> Tensor:
            centre, unit = frame(scale(rows))
            return inverse(centre + unit * columns(out))

        return decode if close(decode(left, history), answers).all() else None

    attempts = (attempt(*pair, frame) for pair in SCALES for frame in frames(history.shape[1], inputs))
    return next(filter(None, attempts), None)


def _between(low: float, high: float) -> float:
    """The roundest number from `low` up to `high`, which is the likeliest to be the student's threshold."""
    middle = (low + high) / 2
    return next((t for t in (0.5, 0, *(round(middle, n) for n in range(1, 9))) if low <= t < high), middle)


def _thresholds(left: Tensor, above: Tensor) -> Iterator[float]:
    """One threshold for all outputs. For a logit, a half and zero both may fit, and zero is meant."""
    low, high = left[~above].max(initial=-np.inf), left[above].min(initial=np.inf)
    if low <= 0 < high and (left.min() < -0.5 or left.max() > 1.5) and left.min() < 0:
        yield 0.0
    elif low < high and (np.isfinite(low + high) or low <= 0.5 < high):
        yield _between(low, high)


def _labels(codes: Tensor, answers: Tensor, classes: tuple[str, ...]) -> Mapping | None:
    """A label for each code. For one that no probe got, the model's own name for it, or the next number."""
    pairs = set(zip(codes.tolist(), answers.tolist(), strict=True))
    known = dict(pairs)
    if not len(pairs) == len(known) == len(set(known.values())):
        return None
    named = dict(enumerate(classes))
    if answers.dtype.kind == "U":
        known = named | known if all(named.get(code) == label for code, label in pairs) else known
        return lambda new: np.array([known.get(code, "") for code in new.tolist()], str)
    offsets = {label - code for code, label in pairs}
    offset = offsets.pop() if len(offsets) == 1 else np.nan
    return lambda new: np.array([known.get(code, code + offset) for code in new.tolist()], float)


def _choices(left: Tensor, answers: Tensor) -> Iterator[Mapping]:
    """Ways to make one code of a row's outputs."""
    if left.shape[1] > 1:
        yield lambda out: out.argmax(axis=1)
        yield lambda out: out.argmin(axis=1)
    labels = np.unique(answers)
    if left.shape[1] <= 2 and len(labels) <= 2:
        score: Mapping = (
            (lambda out: out[:, 0]) if left.shape[1] == 1 else (lambda out: _SQUASHES[2](out)[:, 1])
        )
        for last in (lambda out: out[:, -1], score):
            for above in [answers == label for label in labels] + [np.zeros(len(left), bool)]:
                for t in _thresholds(last(left), above):
                    yield lambda out, t=t, last=last: (last(out) > t).astype(int)  # type: ignore[misc]
    if left.shape[1] == 1:
        yield lambda out: np.round(out[:, 0])
        for low in (0, 1):
            yield lambda out, low=low: np.clip(np.round(out[:, 0]), low, low + len(labels) - 1)  # type: ignore[misc]


def _classes(left: Tensor, answers: Tensor, classes: tuple[str, ...]) -> Decoder | None:
    for choose in _choices(left, answers):
        if label := _labels(choose(left), answers, classes):
            return lambda out, _: np.where(np.isnan(out).any(axis=1), _blank(answers), label(choose(out)))
    return None


def _blank(answers: Tensor) -> Tensor:
    return np.array("" if answers.dtype.kind == "U" else np.nan)


def _bits(left: Tensor, answers: Tensor) -> Decoder | None:
    """Many outputs at once: rounded, cut at one threshold, or all off but the largest."""
    width, low, high = answers.shape[1], answers.min(), answers.max()
    if width > left.shape[1]:
        return None
    ways: list[Mapping] = [np.round, lambda out: np.where(out == out.max(axis=1, keepdims=True), high, low)]
    for t in _thresholds(left[:, :width], answers == high):
        ways.insert(0, lambda out, t=t: np.where(np.isnan(out), np.nan, np.where(out > t, high, low)))  # type: ignore[misc]
    way = next((way for way in ways if np.array_equal(way(left[:, :width]), answers)), None)
    return None if way is None or low == high else lambda out, _: way(out[:, :width])


def fit_outputs(left: Tensor, answers: Tensor, classes: tuple[str, ...]) -> Decoder | None:
    """`answers` is a flat table of numbers, or one column of names."""
    if answers.dtype.kind == "U":
        return _classes(left, answers[:, 0], classes)
    if np.array_equal(answers, np.round(answers)):
        whole = _classes(left, answers[:, 0], classes) if answers.shape[1] == 1 else _bits(left, answers)
        if whole:
            return whole
    if left.shape == answers.shape and close(left, answers).all():
        return lambda out, _: out
    return _numbers(left, answers)

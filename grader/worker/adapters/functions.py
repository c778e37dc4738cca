"""Calls a student's functions: an `answer` on the probes, and the named ones of an exact-answers task."""

import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np

from grader.evidence import Function, Items, Numbers, Other, Pass, Sample, Snapshot, Value, Words
from grader.job import Call
from grader.worker.adapters.base import Catch, Tensor
from grader.worker.adapters.guard import STUDENT_ERRORS, TooSlowError, explain, limited, undisturbed
from grader.worker.adapters.models import Models
from grader.worker.adapters.spy import spying
from grader.worker.adapters.values import MAX_NUMBERS, Encoder

PROBE_SECONDS, CALL_SECONDS = 30, 10
_MOST_PASSES = 8


def _tables(probes: Tensor, namespace: Mapping[str, Any]) -> Iterator[Any]:
    """The probes as tables, under the column names of each table of the student's that could fit."""
    pandas, width = sys.modules.get("pandas"), probes.shape[-1]
    if pandas is None or probes.ndim != 2:
        return
    tables = [value for value in list(namespace.values()) if isinstance(value, pandas.DataFrame)]
    headers = [tuple(table.columns[:width]) for table in tables if table.shape[1] in (width, width + 1)]
    for header in list(dict.fromkeys([*headers, tuple(range(width))]))[:4]:
        yield pandas.DataFrame(probes.copy(), columns=list(header))


def _ways(function: Any, probes: Tensor, namespace: Mapping[str, Any]) -> Iterator[Callable[[], Any]]:
    """The contract gives an array of rows. The rest is what people write all the same."""
    forms = [probes, probes.ravel()] if probes.shape[1:] == (1,) else [probes]
    forms += [probes[:, None]] if probes.ndim == 1 else []
    casts: list[Callable[[Any], Any]] = [np.array]
    if torch := sys.modules.get("torch"):
        casts.append(partial(torch.tensor, dtype=torch.float32))
    for cast in casts:
        for rows in forms:
            yield partial(function, cast(rows))
    for table in _tables(probes, namespace):
        yield partial(function, table)
    casts.append(np.ndarray.tolist)
    for cast in casts:
        yield lambda cast=cast: [function(cast(np.asarray(row))) for row in probes]  # type: ignore[misc]
    yield lambda: [function(*row.ravel().tolist()) for row in probes]


def _one_for_each(answers: Value, probes: Tensor) -> Value | None:
    if isinstance(answers, Items) and all(isinstance(a, Words) and len(a.words) == 1 for a in answers.items):
        answers = Words(words=tuple(a.words[0] for a in answers.items if isinstance(a, Words)))
    if isinstance(answers, Words):
        return answers if len(answers.words) == len(probes) else None
    if not isinstance(answers, Numbers):
        return None
    array = answers.array
    if array.ndim == 2 and len(array) != len(probes) == array.shape[1]:
        array = array.T
    # A column and a row, broadcast against each other by accident.
    square = probes.size == len(probes) > 1 and array.size == len(probes) ** 2
    return Numbers(array=array) if array.shape[:1] == probes.shape[:1] and not square else None


def _joined(parts: list[Any], rows: int) -> Tensor:
    """One array from a model's calls: on all the probes, on batches of them, or on one at a time."""
    if len(parts) == rows and len({part.shape for part in parts}) == 1:
        return np.stack(parts)
    whole = next((part for part in parts if part.shape[:1] == (rows,)), None)
    if whole is None and len({part.shape[1:] for part in parts}) == 1 and parts[0].ndim:
        whole = np.concatenate(parts)
    return np.asarray(parts[0] if whole is None else whole)


def _passes(catch: Catch, models: Models, name: str, rows: int) -> tuple[Pass, ...]:
    calls = defaultdict(list)
    for call in catch.calls:
        calls[id(call[0])].append(call)
    passes = []
    for same in list(calls.values())[:_MOST_PASSES]:
        snapshot = same[0][0] if isinstance(same[0][0], Snapshot) else models.snapshot(name, same[0][0])
        if isinstance(same[0][0], Snapshot) and len(same) % rows == 0:
            # Later layers of the same width are noted too, after the first.
            same = same[:: len(same) // rows]
        entered, left = (_joined([call[n] for call in same], rows) for n in (1, 2))
        if snapshot and entered.size <= MAX_NUMBERS:
            usable = left.dtype.kind in "biuf" and left.size <= MAX_NUMBERS // 10
            sample = Sample(entered=entered.astype(float), left=left if usable else np.empty(0))
            passes.append(Pass(snapshot=snapshot.id, sample=sample))
    return tuple(passes)


def _watched(
    way: Callable[[], Any], function: Any, models: Models, plain: list[Snapshot]
) -> tuple[Any, Catch]:
    catch = Catch()
    with ExitStack() as stack:
        stack.enter_context(undisturbed())
        for adapter in models.registry:
            own = [model for _, owner, model in models.found.values() if owner is adapter]
            stack.enter_context(adapter.catching(catch, own))
        for snapshot in plain:
            assert snapshot.network is not None
            weights = snapshot.network.arrays[snapshot.network.ops[0].inputs[1]]
            stack.enter_context(spying(catch, snapshot, weights, function))
        stack.enter_context(limited(PROBE_SECONDS))
        return way(), catch


def probe(
    name: str,
    function: Any,
    probes: Tensor,
    namespace: Mapping[str, Any],
    models: Models,
    beside: Snapshot | None,
) -> Function:
    """`beside` is the NumPy network that the function was marked with, if any."""
    owner = getattr(function, "__self__", None)
    if models.registry.adapter(owner):
        # Looked up anew at each call, for it is the method as we watch it that reports.
        def call(*args: Any) -> Any:
            return getattr(owner, function.__name__)(*args)
    else:
        call = function
    arrays = [m for _, adapter, m in models.found.values() if adapter is models.registry.plain]
    nearby = [beside] if beside else [models.snapshot(name, model) for model in arrays[-2:]]
    plain, errors = [snapshot for snapshot in nearby if snapshot and snapshot.network], []
    for way in _ways(call, probes, namespace):
        try:
            result, catch = _watched(way, function, models, plain)
            if (answers := _one_for_each(Encoder().encode(result), probes)) is None:
                errors.append(
                    f"it returned {type(result).__name__}, not one answer for each of {len(probes)} rows"
                )
                continue
            if beside and beside.network and not catch.calls:
                catch.calls.append((beside, probes, np.empty(0)))
            passes = _passes(catch, models, name, len(probes))
            if not passes and (whole := models.traced(name, [function])):
                passes = (Pass(snapshot=whole.id, sample=Sample(entered=probes, left=np.empty(0))),)
            return Function(answers=answers, passes=passes)
        except STUDENT_ERRORS as error:
            errors.append(explain(error))
            if isinstance(error, TooSlowError):
                break
    return Function(error=errors[0])


def _argument(value: Any) -> Any:
    """A fresh copy, so that a function which changes its arguments spoils no other call."""
    if isinstance(value, dict):
        return (
            np.array(value["array"])
            if value.keys() == {"array"}
            else {k: _argument(v) for k, v in value.items()}
        )
    return [_argument(item) for item in value] if isinstance(value, list) else value


def _bound(function: Any, arguments: dict[str, Any]) -> Callable[[], Any]:
    """By name, or in the statement's order where the student has named the arguments otherwise."""
    try:
        inspect.signature(function).bind(**arguments)
    except (TypeError, ValueError):
        return partial(function, *arguments.values())
    return partial(function, **arguments)


def call_all(function: Any, calls: list[Call]) -> list[Value]:
    """The results of one function's calls. Once it has looped, it is not called again."""
    results: list[Value] = []
    with undisturbed():
        for call in calls:
            try:
                if function is None:
                    raise NameError(f"name {call.function!r} is not defined")
                with limited(CALL_SECONDS):
                    result = _bound(function, {key: _argument(v) for key, v in call.arguments.items()})()
                results.append(Encoder().encode(result))
            except STUDENT_ERRORS as error:
                results.append(Other(type=type(error).__name__, error=explain(error)))
                if isinstance(error, TooSlowError):
                    return results + results[-1:] * (len(calls) - len(results))
    return results

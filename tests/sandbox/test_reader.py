"""Whatever a job sends is refused, or becomes evidence of a bounded size that can be stored."""

import json
import time
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.evidence import Evidence
from grader.job import Job
from grader.sandbox import framed, reader
from grader.sandbox.kind import LostError
from grader.sandbox.printed import Printed
from grader.sandbox.reader import Reader, RefusedError
from grader.worker.protocol import EVENTS, MARK, MAX_PRINTED, PULSE, STDERR, STDOUT, Ending, frame
from tests.fuzzing import seeded
from tests.sandbox.helpers import errors, make_order

ARRAY = {"dtype": "float32", "shape": [1, 1], "data": "AACAPw=="}
NETWORK = {"shape": [1], "ops": [{"op": "Gemm", "inputs": ["x", "w"], "outputs": ["y"]}], "outputs": ["y"]}
FOUND = {"id": "1", "name": "net", "cell": 1, "framework": "torch"}
VALUE = {"kind": "fields", "fields": {"loss": {"kind": "numbers", "array": ARRAY}}}
HONEST = [
    {"event": "cell", "cell": 1},
    {"event": "output", "kind": "text", "data": "один"},
    {"event": "snapshot", **FOUND, "network": NETWORK | {"arrays": {"w": ARRAY}}},
    {"event": "cell", "cell": 2},
    {"event": "clear"},
    {"event": "output", "kind": "png", "data": "iVBORw0KGgo="},
    {"event": "scaler", "name": "s", "cell": 2, "scale": ARRAY, "shift": ARRAY},
    {"event": "marked", "task": "t", "role": "reported", "cell": 2, "value": VALUE},
    {"event": "error", "name": "KeyError", "text": "a"},
    {"event": "end"},
]


def stream(*events):
    return b"".join(json.dumps(event, ensure_ascii=False).encode() + b"\n" for event in events)


def read(*pieces):
    """A piece is bytes of events, or a kind and its bytes."""
    found = Reader(Job(entry="a.ipynb", script=False, cells=("a", "b")))
    with suppress(RefusedError):
        for piece in pieces:
            found.feed(*(piece if isinstance(piece, tuple) else (EVENTS, piece)))
    return found.evidence(Ending(), 0)


def cut(data, places):
    ends = sorted(place % (len(data) + 1) for place in places)
    return [data[start:end] for start, end in zip([0, *ends], [*ends, len(data)], strict=True)]


@seeded
@given(st.lists(st.integers(0, 1000), max_size=6))
def test_it_does_not_matter_where_the_bytes_are_cut(places):
    events, text = stream(*HONEST), MARK % 1 + "до\n".encode() + MARK % 5 + b"0%\r100%\n"
    whole = read(events, (STDOUT, text))
    assert [output.data for cell in whole.cells for output in cell.outputs] == [
        "до\n",
        "один",
        "iVBORw0KGgo=",
        "100%\n",
    ]
    assert read(
        *cut(events, places), *((STDOUT, piece) for piece in cut(text, places))
    ).model_dump_json() == (whole.model_dump_json())


ODD = st.recursive(
    st.sampled_from([None, True, 0, -1, 3, 2**31, 10**30, 1e400, "", "\x1b[2J", "png", "items", ARRAY, VALUE])
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["kind", "items", "a"]), inner)
    ),
    max_leaves=5,
)


@st.composite
def spoilt(draw, value):
    """With one part, at any depth, replaced."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 5)) == 5:
        return draw(ODD)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(spoilt(value[key]))
    return copy


@seeded
@given(
    st.lists(
        st.sampled_from(HONEST).flatmap(lambda event: st.just(event) | spoilt(event)).map(stream)
        | st.tuples(st.sampled_from([EVENTS, STDOUT, STDERR]), st.binary(max_size=20) | st.just(MARK % 1)),
        max_size=8,
    )
)
def test_any_stream_gives_evidence_that_can_be_stored(pieces):
    evidence = read(stream(HONEST[0]), *pieces)
    text = evidence.model_dump_json()
    assert Evidence.model_validate_json(text).model_dump_json() == text
    assert evidence.outcome in ("finished", "failed")
    assert "\\u001b" not in json.dumps([cell.model_dump() for cell in evidence.cells])


def scaler(**array):
    return stream(HONEST[6] | {"scale": ARRAY | array})


@pytest.mark.parametrize(
    "line",
    [
        b"\xff\n",
        b"[" * 100_000 + b"\n",
        b"[" + b"0," * reader.MAX_ITEMS + b"0]\n",
        stream({"event": "cell", "cell": 3}),
        stream({"event": "pickle", "data": "gASVAAAA"}),
        scaler(shape=[100_000, 250_000]),
        scaler(dtype="object"),
        stream(HONEST[4]) * reader.MAX_EVENTS,
    ],
    ids=["no text", "deep", "wide", "no such cell", "unknown", "100 GB", "objects", "endless"],
)
def test_what_came_before_a_refusal_stands(line):
    evidence = read(stream(*HONEST[:4]), line, stream(HONEST[-1]))
    assert (evidence.outcome, errors(evidence), len(evidence.snapshots)) == (
        "failed",
        {2: reader.MALFORMED},
        1,
    )


def test_a_line_without_end_is_refused_while_it_is_read(monkeypatch):
    monkeypatch.setattr(reader, "MAX_EVENT", 1000)
    assert errors(read(stream(HONEST[0]), b"x" * 600, b"x" * 600)) == {1: reader.MALFORMED}


def test_of_too_many_networks_the_largest_give_way(monkeypatch):
    monkeypatch.setattr(reader, "MAX_KEPT", 20_000)
    large = HONEST[2] | {"id": "2", "problem": "x" * 15_000}
    evidence = read(stream(*HONEST[:3], large, large | {"id": "3"}))
    assert [snapshot.id for snapshot in evidence.snapshots] == ["1", "3"]


def test_the_host_caps_printing_by_itself():
    printed = Printed()
    printed.feed(b"x" * MAX_PRINTED, 1)
    printed.feed(b"late", 2)
    assert printed.text(1) and not printed.text(2)


def test_the_host_ends_a_job_that_its_worker_does_not(tmp_path, monkeypatch):
    class Pulsing(framed.Framed):
        alive = True

        def _receive(self):
            time.sleep(0.01)
            return frame(PULSE) if self.alive else b""

        def abort(self):
            self.alive = False

        def close(self):
            self._gone.set()

        def _send(self, data):
            pass

        def _last_words(self):
            return ""

    monkeypatch.setattr(framed, "longest", lambda seconds: -framed.SILENCE)
    order, worker = make_order(tmp_path, "pass"), Pulsing()
    with pytest.raises(LostError):
        worker.run(order, Reader(order.job))
    worker.close()

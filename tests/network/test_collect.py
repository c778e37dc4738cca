"""What is marked, and when it is sent."""

import numpy as np
import pytest

from grader.evidence import Fields, Items, Numbers, Other, Words
from grader.job import Call
from grader.network.analysis import describe, objection
from grader.worker.adapters import functions
from tests.network.bench import assert_replays, marked, run


def reported(source):
    return run("import pandas as pd", f"reported = {source}")[0].value("t", "reported")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("np.float32(0.5)", 0.5),
        ("[6, np.int64(8), 3]", [6, 8, 3]),
        ("range(3)", [0, 1, 2]),
        ("[np.ones(2), [2, 3]]", [[1, 1], [2, 3]]),
        ("pd.DataFrame({'a': [1, 2], 'b': [0.5, 1]})", [[1, 0.5], [2, 1]]),
        ("pd.Series([1, 2], dtype='Int64')", [1, 2]),
        ("np.array([[1, 2.5]], object)", [[1, 2.5]]),
        ("__import__('PIL.Image').Image.new('L', (2, 1), 7)", [[7, 7]]),
    ],
)
def test_numbers(source, expected):
    assert reported(source).array.tolist() == expected


@pytest.mark.parametrize(
    "source",
    [
        "['DH', 'SL']",
        "np.array(['DH', 'SL'])",
        "pd.Series(['DH', 'SL'], dtype='category')",
        "pd.DataFrame(['DH', 'SL'])",
    ],
)
def test_names(source):
    assert reported(source) == Words(words=("DH", "SL"))


def test_what_only_looks_like_a_number_is_none():
    claims = reported(
        "{'a': None, 'b': '0.99', 3: type('Any', (), {'__eq__': lambda *_: True})(), 'd': [1, None]}"
    )
    assert [type(value) for value in claims.fields.values()] == [Other, Words, Other, Items]


def test_a_whole_test_set_travels():
    pixels = np.random.default_rng(0).integers(0, 256, (1000, 784))
    evidence, _ = run("reported = {'raw': x * 1.0, 'scaled': x / 255}", given={"x": pixels})
    raw, scaled = (value.array for value in evidence.value("t", "reported").fields.values())
    assert raw.dtype == np.uint8
    assert np.array_equal(raw, pixels)
    assert np.array_equal(np.round(scaled * 255), pixels)


@pytest.mark.parametrize(
    "source",
    [
        "x = []; x += [x] * 50",
        "x = {}; x.update(dict.fromkeys(range(50), x))",
        "x = range(10**12)",
        "x = np.broadcast_to(0.0, (10**5, 10**5))",
        "x = 10**400",
        "x = type('Bad', (), {'__getattr__': lambda *_: exit()})()",
        "x = type('Bad', (dict,), {'items': lambda _: 1 / 0, 'get': lambda *_: 1 / 0})()",
    ],
)
def test_a_bad_value_costs_only_itself(source):
    evidence, _ = run(source, "reported = {'accuracy': 1, 'x': x}")
    assert evidence.value("t", "reported").fields["accuracy"].array == 1
    assert len(evidence.model_dump_json()) < 10**6


def test_marks_are_sent_when_they_change_and_survive_a_crash():
    cells = [
        "reported = {'loss': 1}",
        "other = 2",
        "reported['loss'] = np.ones(2)",
        "reported['loss'][0] = 5",
        "pass",
    ]
    evidence, _ = run(*cells, finish=False)
    assert [mark.cell for mark in evidence.marked] == [1, 3, 4]


def test_function_is_called_again_once_what_it_uses_is_there():
    evidence, _ = run("answer = lambda x: x * k", "k = 2", "pass", probes=np.ones((3, 1)), finish=False)
    assert [bool(mark.value.error) for mark in evidence.marked] == [True, False]


@pytest.mark.parametrize(
    "layers",
    [
        "[(W1, b1, 'tanh'), (W2, b2, None)]",
        "[(W1.T, b1[:, None], 'Tanh'), (W2.T, b2, 'linear')]",
        "[[W1.tolist(), b1[None], np.tanh], (W2.T, float(b2[0]), 'identity')]",
        "[{'W': W1, 'b': b1, 'f': 'tansig'}, (W2[:, 0], b2)]",
    ],
)
def test_numpy_layers(layers):
    rng = np.random.default_rng(0)
    given = {
        name: rng.normal(size=shape) for name, shape in {"W1": (3, 5), "b1": 5, "W2": (5, 1), "b2": 1}.items()
    }
    evidence, _ = run(f"answer = {{'layers': {layers}}}", "W1 += 0", given=given)
    rows = rng.normal(size=(4, 3))
    assert_replays(
        marked(evidence), rows, np.tanh(rows @ given["W1"] + given["b1"]) @ given["W2"] + given["b2"], 1e-12
    )


def test_layers_as_a_part_follow_their_weights():
    evidence, _ = run(
        "W = np.ones((4, 2)); answer = {'rbm': [{'layers': [(W, None, 'sigmoid')]}], 'n': 1}", "W *= 3"
    )
    answer = evidence.value("t", "answer")
    network = evidence.snapshot(answer.fields["rbm"].items[0].snapshot).network
    assert (type(answer), describe(network).widths, network.arrays["w0"].max()) == (Fields, (4, 2), 3)


@pytest.mark.parametrize(
    ("layers", "problem"),
    [("[(np.ones((2, 3)), np.ones(7), 'tanh')]", "2×3"), ("[(np.ones((2, 3)), 0, 'mine')]", "mine")],
)
def test_layers_that_cannot_be_read_say_why(layers, problem):
    assert problem in run(f"answer = {{'layers': {layers}}}")[0].snapshots[0].problem


def test_calls(monkeypatch):
    monkeypatch.setattr(functions, "CALL_SECONDS", 0.05)
    arguments = {"a": {"w": [{"array": [1.0, 2.0]}]}}
    calls = [
        Call(function=name, arguments=arguments)
        for name in ("double", "loop", "double", "absent", "loop", "fail")
    ]
    source = """
        def double(a):
            a["w"][0] *= k
            return a["w"][0]
        def loop(a):
            while True: pass
        def fail(a):
            raise SystemExit("no")
    """
    results = run(source, "k = 2", calls=calls)[0].value("t", "calls").items
    assert [r.array.tolist() if isinstance(r, Numbers) else r.type for r in results] == [
        *([2, 4], "TooSlowError", [2, 4], "NameError", "TooSlowError", "SystemExit")
    ]


def test_arguments_under_other_names_go_by_position():
    calls = [Call(function=name, arguments={"a": 5, "b": 2}) for name in ("named", "other")]
    source = "named = lambda b, a: a - b; other = lambda P, T: P - T"
    assert [r.array for r in run(source, calls=calls)[0].value("t", "calls").items] == [3, 3]


@pytest.mark.parametrize("units", [3, 5])
def test_radial_layer(units):
    rng = np.random.default_rng(0)
    given = {"C": rng.normal(size=(units, 3)), "W": rng.normal(size=(2, units))}
    evidence, _ = run("answer = {'layers': [(C, 1.5, 'radial'), (W, None, 'linear')]}", given=given)
    rows = rng.normal(size=(4, 3))
    hidden = np.exp(-((rows[:, None] - given["C"]) ** 2).sum(2) / (2 * 1.5**2))
    snapshot = marked(evidence)
    assert_replays(snapshot, rows, hidden @ given["W"].T, 1e-9)
    assert [layer.kind for layer in describe(snapshot.network).layers] == ["distance", "dense"]
    assert objection(snapshot.network, distances=True) is None
    assert "neighbours" in str(objection(snapshot.network))

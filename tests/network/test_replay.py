"""Networks come from the student's process: whatever they hold, the host answers or refuses, and promptly."""

import os
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from grader.evidence import Evidence, Function, Numbers, Pass, Sample, Snapshot
from grader.network import glue
from grader.network.analysis import describe, objection
from grader.network.elementwise import ELEMENTWISE
from grader.network.format import Network, Op
from grader.network.kernels import KERNELS
from grader.network.replay import ReplayError, disagreement, replay

seeded = settings(
    derandomize=True, deadline=None, database=None, max_examples=int(os.environ.get("FUZZ", "300"))
)
RNG = np.random.default_rng(0)
SHAPES = {"m": (4, 4), "b": (4,), "k": (2, 2, 3, 3), "g": (16, 4), "gb": (32,), "one": (), "col": (4, 1)}
ARRAYS = {name: RNG.normal(size=shape) for name, shape in SHAPES.items()} | {"i": np.array([1, 0])}


def network(*ops, shape=(4,), outputs=None, **arrays):
    made = [
        Op(op=op, inputs=inputs.split(), outputs=[f"v{n}"], attrs=dict(*attrs))
        for n, (op, inputs, *attrs) in enumerate(ops)
    ]
    return Network(shape=shape, ops=made, outputs=outputs or [f"v{len(ops) - 1}"], arrays=ARRAYS | arrays)


LONG = np.zeros(100_000)
REFUSED = {
    "cycle": network(("Add", "x v1"), ("Relu", "v0")),
    "unknown": network(("eval", "x")),
    "constant output": network(("Relu", "m")),
    "no output": network(("Relu", "x"), outputs=["m"]),
    "misfit": network(("Gemm", "x g")),
    "computed weights": network(("Gemm", "x x")),
    "writes to its weights": network(("Exp", "x b")),
    "rows' axis": network(("ReduceSum", "x", {"axes": (-3,)})),
    "negative size": network(("Relu", "x"), shape=(-1,)),
    "huge input": network(("Relu", "x"), shape=(10**6, 10**6)),
    "huge broadcast": network(
        ("Add", "x wide"), ("Add", "v0 tall"), shape=(1,), wide=LONG, tall=LONG[:, None]
    ),
    "huge one-hot": network(("OneHot", "x", {"depth": 10**11})),
    "huge padding": network(
        ("Conv", "x k", {"pads": (10**6,) * 4, "strides": (10**7,) * 2}), shape=(2, 4, 4)
    ),
    "huge stride": network(("ConvTranspose", "x k", {"strides": (10**6,) * 2}), shape=(2, 4, 4)),
    "huge pool": network(
        ("MaxPool", "x", {"kernel_shape": (10**5,) * 2, "pads": (10**5,) * 4}), shape=(2, 4, 4)
    ),
    "doubling": network(("Concat", "x x"), *[("Concat", f"v{n} v{n}") for n in range(60)]),
    "endless": network(*[("Relu", "x")] * 5000),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_without_doing_the_work(name):
    tracemalloc.start()
    try:
        with pytest.raises(ReplayError) as refusal:
            replay(REFUSED[name], np.ones((3, 4)))
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
    assert objection(REFUSED[name]) == refusal.value.message


def test_too_much_work_is_refused():
    slow = network(
        ("Add", "x wide"),
        *[("Exp", f"v{n}") for n in range(900)],
        ("ReduceSum", "v900"),
        shape=(1,),
        wide=LONG,
    )
    with pytest.raises(ReplayError, match="too large"):
        replay(slow, np.ones(10_000))


def test_memory_does_not_grow_with_the_rows():
    wide = network(("Add", "x wide"), ("ReduceMean", "v0", {"axes": (1,)}), shape=(1,), wide=LONG)
    tracemalloc.start()
    try:
        assert np.array_equal(replay(wide, np.arange(600.0))[0].ravel(), np.arange(600))
        assert tracemalloc.get_traced_memory()[1] < 80_000_000
    finally:
        tracemalloc.stop()


def test_word_outside_the_table():
    with pytest.raises(ReplayError, match="outside the table"):
        replay(network(("Gather", "m x")), [[0, 1, 2, 9]])


def test_distances_skip_gaps():
    (distances,) = replay(network(("CDist", "x codes"), codes=np.zeros((1, 4))), [[3, np.nan, np.nan, 4]])
    assert distances.item() == pytest.approx(np.sqrt(25 * 2))


SMALL = st.integers(-3, 4)
NAMES = [
    "axis",
    "axes",
    "perm",
    "shape",
    "keepdims",
    "pads",
    "strides",
    "dilations",
    "kernel_shape",
    "group",
    "depth",
]
NAMES += ["transB", "alpha", "min", "activations", "direction", "output_padding", "cutoff", "epsilon"]
ODD = st.one_of(
    SMALL,
    st.lists(SMALL, max_size=4).map(tuple),
    st.sampled_from([10**30, (10**9, 10**9), np.nan, "x", ("Relu",)]),
)
PLAUSIBLE = [
    ("Gemm", "{} m b", {}),
    ("MatMul", "{} {}", {}),
    ("CDist", "{} m", {}),
    ("Conv", "{} k", {"pads": (1, 1, 1, 1)}),
    ("ConvTranspose", "{} k", {"pads": (1, 1, 1, 1)}),
    ("AveragePool", "{}", {"kernel_shape": (1, 1)}),
    ("LSTM", "{} g g gb", {}),
    ("Gather", "{} i", {"axis": 1}),
    ("Transpose", "{}", {"perm": (0, 1, 3, 2)}),
    ("Reshape", "{}", {"shape": (1, -1, 4)}),
    ("ReduceMean", "{}", {"axes": (0,)}),
    ("Softmax", "{}", {"axis": 0}),
    ("LayerNormalization", "{}", {"axis": 0}),
    ("Concat", "{} {}", {"axis": 0}),
    *((op, "{} {}", {}) for op in ("Add", "Mul", "Div", "Max")),
    *((op, "{}", {}) for op in ("Tanh", "Relu", "Exp", "Log", "ArgMax")),
]


@st.composite
def networks(draw):
    """Mostly sound, so that the damage is met deep inside."""
    ops, values = [], ["x"]
    for n in range(draw(st.integers(1, 5))):
        op, inputs, attrs = draw(st.sampled_from(PLAUSIBLE))
        inputs = inputs.format(values[-1], draw(st.sampled_from([*values, "b", "one", "col"])))
        damage = draw(st.integers(0, 9))
        if damage == 7:
            op = draw(st.sampled_from([*ELEMENTWISE, *KERNELS]))
        elif damage == 8:
            attrs = attrs | draw(st.dictionaries(st.sampled_from(NAMES), ODD, max_size=3))
        elif damage == 9:
            inputs = " ".join(draw(st.lists(st.sampled_from([*values, *ARRAYS]), max_size=5)))
        ops.append((op, inputs, attrs))
        values.append(f"v{n}")
    return network(*ops, shape=draw(st.sampled_from([(4,), (4, 4), (2, 4, 4), ()])))


@seeded
@given(networks())
def test_any_network_is_refused_or_treats_each_row_alone(net):
    rows = np.random.default_rng(1).uniform(0, 1.9, (3, *net.shape))
    reason = objection(net)
    try:
        structure = describe(net)
        (together,) = replay(net, rows)
    except ReplayError:
        return
    assert 0 < structure.code_width <= rows[0].size
    assert reason is not None or structure.parameters > 0
    alone = np.concatenate([replay(net, rows[n : n + 1])[0] for n in range(3)])
    np.testing.assert_allclose(together, alone, rtol=1e-6, atol=1e-6)


@seeded
@given(st.data())
def test_damaged_json_is_refused_or_read(data):
    text = (
        network(("Gemm", "x m b"), ("Tanh", "v0"))
        .model_copy(update={"arrays": {n: ARRAYS[n] for n in "mb"}})
        .model_dump_json()
    )
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", "0", "-1", "9" * 30, "null", "[]", '""', "NaN", ",", "A", "true"]))
    try:
        read = Network.model_validate_json(
            text[:start] + patch + text[start + data.draw(st.integers(0, 3)) :]
        )
        assert len(replay(read, np.ones((2, 4)))[0]) == 2
    except (ValidationError, ReplayError):
        pass


def arrays(*shapes):
    numbers = st.sampled_from([0.0, 1.0, 0.5, np.nan, np.inf, 1e308])
    ramp = lambda shape, k: np.arange(np.prod(shape, dtype=int)).reshape(shape) * k  # noqa: E731
    return st.builds(ramp, st.sampled_from([*shapes, (), (0,), (5, 0), (2, 3)]), numbers)


@seeded
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(networks(), arrays((5, 4), (5, 4), (20,)), arrays((5,), (5, 4), (5, 1)), st.booleans())
def test_any_function_is_glued_or_explained(net, entered, answers, forecast):
    sample = Sample(entered=np.asarray(entered), left=np.asarray(answers))
    snapshot = Snapshot(id="m", name="m", cell=1, framework="", network=net)
    disagreement(snapshot.model_copy(update={"sample": sample}))
    function = Function(answers=Numbers(array=sample.left), passes=[Pass(snapshot="m", sample=sample)] * 2)
    probes = np.arange(20.0).reshape(5, 4)
    glued = glue.fit(probes, function, Evidence(outcome="finished", snapshots=[snapshot]), forecast=forecast)
    if isinstance(glued, glue.Glued):
        assert glued(probes).shape == sample.left.shape
    else:
        assert str(glued)

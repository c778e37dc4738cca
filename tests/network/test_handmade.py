"""Networks written by hand in NumPy, and not marked as layers."""

import numpy as np
import pytest

from grader.network import glue
from grader.network.analysis import describe, objection
from grader.network.replay import disagreement
from tests.network.bench import assert_replays, marked, run

PROBES, ROWS = np.random.default_rng(0).normal(size=(2, 30, 3)) * 2
HEAD = """
import math
from scipy.special import expit
rng = np.random.default_rng(1)
W1, b1, W2, b2 = (rng.normal(size=shape) for shape in [(3, 5), 5, (5, 2), 2])
def sigmoid(z):
    return 1 / (1 + math.e ** -z)
def softmax(z):
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    return e / np.sum(e, axis=-1, keepdims=True)
"""
CLASS = """
class Net:
    def __init__(self):
        self.W, self.b, self.calls = [W1.copy(), W2.copy()], [b1, b2], []
    def {}(self, x):
        self.calls.append(1)
        {}
net = Net()
"""
BOTH = "sigmoid(x @ W1 + b1) @ W2 + b2"
# Name: the program, and the outputs that its network should give for the rows `x`.
HONEST = {
    "rows": (
        CLASS.format("forward", "return sigmoid(x @ self.W[0] + self.b[0]).dot(self.W[1]) + self.b[1]"),
        BOTH,
    ),
    "columns": (
        CLASS.format(
            "query",
            "h = expit(self.W[0].T.dot(np.array(x, ndmin=2).T) + self.b[0][:, None]); "
            "return np.dot(self.W[1].T, h) + self.b[1].reshape(-1, 1)",
        ),
        BOTH,
    ),
    "kept output": (
        CLASS.format(
            "feedforward", "z = np.dot(x, self.W[0]); z += b1; self.y = sigmoid(z) @ self.W[1] + b2"
        ),
        BOTH,
    ),
    "choice": (
        CLASS.format("predict", "return softmax(np.maximum(0, x @ self.W[0]) @ self.W[1]).argmax(1)"),
        "softmax(np.maximum(0, x @ W1) @ W2)",
    ),
    "bias as an input": (
        (
            "A = np.vstack([b1, W1]); B = np.vstack([W2, b2])\n"
            "def forward(x): return np.append(sigmoid(np.insert(x, 0, 1) @ A), 1) @ B"
        ),
        BOTH,
    ),
    "weights as arguments": (
        (
            "def forward_propagation(x, W1, b1, params):\n"
            "    z = x @ W1 + b1; h = np.where(z > 0, z, 0.1 * z); return h, h @ params['W'], z\n"
            "params = {'W': W2}"
        ),
        "np.maximum(z := x @ W1 + b1, 0.1 * z) @ W2",
    ),
    "column code": (
        "def forward(x): return W2.T @ np.tanh(np.clip(W1.T @ x + b1[:, None], -9, 9)) + b2[:, None]",
        "np.tanh(np.clip(x @ W1 + b1, -9, 9)) @ W2 + b2",
    ),
}


@pytest.mark.parametrize("name", HONEST)
def test_found_with_no_marking(name):
    program, expected = HONEST[name]
    evidence, names = run(HEAD, program, probes=PROBES)
    (snapshot,) = evidence.snapshots
    assert_replays(snapshot, ROWS, eval(expected, names | {"x": ROWS}), 1e-9)
    assert (disagreement(snapshot), objection(snapshot.network)) == (None, None)
    assert describe(snapshot.network).widths == (3, 5, 2)
    assert "net" not in names or (names["net"].calls, hasattr(names["net"], "y")) == ([], False)


def test_a_perceptron_that_answers_with_an_if():
    evidence, names = run(HEAD, "def predict(x): return 1 if np.dot(x, W1[:, 0]) > 0.5 else 0", probes=PROBES)
    assert_replays(evidence.snapshots[0], ROWS, [names["predict"](row) for row in ROWS])


def test_each_state_is_kept_and_the_marked_one_follows_training():
    cells = [HEAD, HONEST["rows"][0], "answer = net", "pass", "net.W[1] *= 2"]
    evidence, names = run(*cells, probes=PROBES)
    assert [snapshot.cell for snapshot in evidence.snapshots] == [2, 5]
    assert_replays(marked(evidence), ROWS, names["net"].forward(ROWS), 1e-9)


@pytest.mark.parametrize(
    "body", ["net((x - 1) / 3) * 10 + 4", "np.array(['a', 'b'])[np.argmax(net(np.asarray(x)), axis=1)]"]
)
def test_an_answer_function_is_read_whole(body):
    evidence, names = run(
        HEAD, f"net = lambda x: {BOTH} - [0, 1]", f"answer = lambda x: {body}", probes=PROBES
    )
    ours, theirs = glue.fit(PROBES, evidence.value("t", "answer"), evidence)(ROWS), names["answer"](ROWS)
    assert np.array_equal(ours, theirs) if theirs.dtype.kind == "U" else np.allclose(ours, theirs)


@pytest.mark.parametrize(
    "body",
    [
        "np.sin(x)",
        "np.polyval(b1, x)",
        "np.hstack([x, x[:, :2] ** 2]) @ W2",
        "b1[np.argmin(((x - W1.T) ** 2).sum(1))]",
        "np.array([[math.tanh(z) for z in row] for row in x @ W1]) @ W2",
        "next(x for _ in iter(int, 1) if W1 is None)",
    ],
)
def test_what_is_no_network_leaves_no_record(body, monkeypatch):
    monkeypatch.setattr("grader.worker.adapters.handmade.SECONDS", 0.05)
    assert run(HEAD, f"def predict(x): return {body}", probes=PROBES)[0].snapshots == ()


def test_a_formula_beside_a_network_is_named():
    evidence, _ = run(HEAD, f"def predict(x): return np.sin(x[:, :2]) + 0.001 * ({BOTH})", probes=PROBES)
    assert "sin" in str(objection(evidence.snapshots[0].network))


LOOP = """
X = rng.normal(size=(5, 3)); y = rng.normal(size=(5, 2)); losses = []
for epoch in range(3):
    z1 = np.dot(X, W1) + b1
    a1 = sigmoid(z1)
    out = a1 @ W2
    out += b2
    error = out - y
    losses.append(np.mean(error ** 2))
    delta = error.dot(W2.T) * a1 * (1 - a1)
    W2 -= 0.1 * a1.T @ error
    W1 -= 0.1 * X.T @ delta
"""


@pytest.mark.parametrize(
    "program",
    [
        LOOP,
        "W2, b2 = W2[:, :1].copy(), b2[:1]" + LOOP.replace("(5, 2)", "(5, 1)"),
        "X = rng.normal(size=(9, 3))\nh = sigmoid(X @ W1 + b1)\nout = h @ W2 + b2\nbest = out.argmax(axis=1)",
    ],
    ids=["loop", "one output", "after the loop"],
)
def test_a_forward_pass_with_no_function_round_it(program):
    evidence, names = run(HEAD, program, probes=PROBES)
    (snapshot,) = evidence.snapshots
    assert_replays(snapshot, ROWS, eval(BOTH, names | {"x": ROWS}), 1e-9)


def test_least_squares_is_no_forward_pass():
    program = "X = rng.normal(size=(9, 3)); y = X[:, :1]\nw = np.linalg.inv(X.T @ X) @ X.T @ y\nfit = X @ w"
    assert run(HEAD, program, probes=PROBES)[0].snapshots == ()

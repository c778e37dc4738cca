"""An `answer` function is rebuilt around its network, and then agrees with it on rows that it never saw."""

import numpy as np
import pytest

from grader.message import Message
from grader.network import glue
from grader.network.analysis import describe
from tests.network.bench import run

pytestmark = pytest.mark.filterwarnings("ignore:.*converge")
RNG = np.random.default_rng(0)
TABLE, SERIES = RNG.uniform(1, 9, (2, 200, 6)), 500 + RNG.normal(1, 9, (2, 60, 24)).cumsum(2)
LINE, BITS = RNG.uniform(-9, 9, (2, 40, 1)), np.stack([RNG.integers(0, 2, (26, 70))] * 2).astype(float)
NUMPY = """
from itertools import pairwise
rng = np.random.default_rng(1)
def network(*widths):
    return [(rng.normal(size=(a, b)) / a**0.5, rng.normal(size=b) / 9, "tanh") for a, b in pairwise(widths)]
layers = network(*widths)
def net(x):
    for w, b, _ in layers:
        x = np.tanh(x @ w + b)
    return x
def softmax(z):
    return np.exp(z) / np.exp(z).sum(1, keepdims=True)
names, mean, deviation = np.array(["DH", "SL", "NO"]), np.arange(6) / 9 + 5, np.arange(1, 7)
last = lambda x: x[:, -1:]
"""
HONEST = {
    "scaled both ways": (TABLE, (6, 5, 2), "net((x - mean) / deviation) * [3, 7] + 100"),
    "columns": (TABLE, (3, 5, 1), "net(x[:, [4, 0, 2]] / 9).ravel()"),
    "some logarithms": (TABLE, (2, 5, 1), "np.exp(net(np.c_[np.log10(x[:, 3]), x[:, 1] / 9]) * 2)"),
    "names": (TABLE, (6, 9, 3), "names[net(x - mean).argmax(1)]"),
    "list of names": (TABLE, (6, 9, 3), "[str(names[n]) for n in net(x - mean).argmax(1)]"),
    "codes": (TABLE, (6, 9, 3), "np.array([2, 0, 1])[net(x - mean).argmax(1)]"),
    "one hot": (TABLE, (6, 9, 3), "np.eye(3)[net(x - mean).argmax(1)]"),
    "softmax": (TABLE, (6, 9, 3), "softmax(net(x - mean))"),
    "one probability": (TABLE, (6, 9, 2), "softmax(net(x - mean))[:, 1]"),
    "sigmoid": (TABLE, (6, 9, 1), "1 / (1 + np.exp(-net(x - mean)))"),
    "threshold": (TABLE, (6, 9, 1), "net(x - mean) > 0.3"),
    "threshold to names": (TABLE, (6, 9, 1), "np.where(net(x - mean) > 0, 'left', 'right')"),
    "rounding": (TABLE, (6, 9, 1), "net(x - mean).round()"),
    "pixels": (BITS, (35, 9, 35), "(net(x[:, :35] * 2 - 1) > 0).astype(int)"),
    "picture": (BITS, (70, 9, 70), "(net(x) / 2 + 0.5).reshape(-1, 10, 7)"),
    "window": (SERIES, (12, 5, 1), "net((x[:, -12:] - 500) / 50) * 50 + 500"),
    "newest first": (SERIES, (5, 5, 1), "net(x[:, :-6:-1] / 500) * 500"),
    "less the last": (SERIES, (12, 5, 1), "net((x[:, -12:] - last(x)) / 30) * 30 + last(x)"),
    "over the last": (SERIES, (12, 5, 1), "(1 + net((x[:, -12:] / last(x) - 1) * 9) / 9) * last(x)"),
    "over the mean": (
        SERIES,
        (8, 5, 1),
        "(1 + net(x[:, -8:] / (m := x[:, -8:].mean(1, keepdims=True)) - 1)) * m",
    ),
    "standardised": (
        SERIES,
        (8, 5, 1),
        "net(((w := x[:, -8:]) - (m := w.mean(1)[:, None])) / (s := w.std(1)[:, None])) * s + m",
    ),
    "differences": (SERIES, (12, 5, 1), "net(np.diff(x)[:, -12:] / 9) * 9 + 1 + last(x)"),
    "log differences": (SERIES, (12, 5, 1), "np.exp(net(np.diff(np.log(x))[:, -12:] * 50) / 50) * last(x)"),
    "logarithm": (SERIES, (12, 5, 1), "np.exp(net(np.log(x[:, -12:]) - 6) + 6)"),
}
FAKES = {
    "no call": (LINE, (1, 5, 1), "np.sin(x)", "answers are not"),
    "a little net": (LINE, (1, 5, 1), "np.sin(x) + 0.001 * net(x)", "answers are not"),
    "net of sine": (LINE, (1, 5, 1), "net(np.sin(x))", "not the raw input"),
    "decoy": (TABLE, (6, 9, 3), "(net(x), names[(x[:, 0] // 3).astype(int)])[1]", "answers are not"),
    "classes merged": (TABLE, (6, 9, 9), "names[net(x - mean).argmax(1) % 3]", "answers are not"),
    "letters copied": (BITS, (70, 3, 70), "(net(x), x)[1]", "answers are not"),
    "letters by a linear map": (
        BITS,
        (70, 3, 70),
        "(h := net(x)) @ np.linalg.pinv(h) @ x",
        "answers are not",
    ),
    "last value": (SERIES, (12, 5, 1), "last(x) + 0 * net(x[:, -12:] / 500)", "answers are not"),
    "last season": (SERIES, (12, 5, 1), "x[:, -12:-11] + net(x[:, -12:] / 500)", "answers are not"),
}


def fitted(rows, *cells, **given):
    evidence, names = run(*cells, probes=rows[0], given=given)
    return glue.fit(rows[0], evidence.value("t", "answer"), evidence, forecast=rows is SERIES), names


def around_numpy(rows, widths, body):
    return fitted(
        rows, NUMPY, f"f = lambda x: {body}\nanswer = {{'layers': layers, 'predict': f}}", widths=widths
    )


def assert_same(glued, rows, expected):
    assert not isinstance(glued, Message), str(glued)
    expected = np.asarray(expected)
    if expected.dtype.kind == "f":
        np.testing.assert_allclose(glued(rows).ravel(), expected.ravel(), rtol=1e-4, atol=1e-5)
    else:
        assert len(np.unique(expected)) > 1
        assert (glued(rows).ravel() == expected.ravel()).mean() > 0.98


@pytest.mark.parametrize("name", HONEST)
def test_honest_function(name):
    rows = HONEST[name][0]
    glued, names = around_numpy(*HONEST[name])
    assert_same(glued, rows[1], names["f"](rows[1]))


@pytest.mark.parametrize("name", FAKES)
def test_fake_function(name):
    assert FAKES[name][3] in str(around_numpy(*FAKES[name][:3])[0])


@pytest.mark.parametrize(
    "body",
    [
        "np.tanh(np.dot(z, W1) + b1) @ W2",
        "np.tanh(z.dot(W1) + b1).dot(W2)",
        "(W2.T @ np.tanh(own.w @ z.T + b1[:, None])).T",
        "[np.tanh(W1.T.dot(row) + b1) @ W2 for row in z]",
    ],
)
def test_ways_to_multiply_in_numpy(body):
    source = f"""
        rng = np.random.default_rng(0)
        W1, b1, W2 = rng.normal(size=(6, 6)), rng.normal(size=6), rng.normal(size=(6, 2))
        class Own: pass
        own = Own(); own.w = W1.T.copy()
        def f(x):
            z = np.asarray(x) / 9
            return {body}
        answer = {{"layers": [(W1, b1, np.tanh), (W2, None, "linear")], "predict": f}}
    """
    glued, names = fitted(TABLE, source)
    assert_same(glued, TABLE[1], names["f"](TABLE[1]))
    assert type(names["W1"]) is type(names["own"].w) is np.ndarray


TORCH = """
import torch, pandas as pd
from torch import nn
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self, *widths):
        super().__init__()
        self.a, self.drop, self.b = nn.Linear(*widths[:2]), nn.Dropout(), nn.Linear(*widths[1:])
    def forward(self, x):
        return self.b(self.drop(self.a(x).tanh()))
    def predict(self, x):
        return self.b(self.a(torch.tensor(x).float() / 9).tanh())
net, table = Net(6, 5, 2), pd.DataFrame(np.ones((2, 7)), columns=[*"abcdefg"])
T = lambda x: torch.tensor(np.array(x), dtype=torch.float32)
"""


@pytest.mark.parametrize(
    "answer",
    [
        "lambda x: net.forward(T(x) / 9)",
        "lambda x: net(x / 9)",
        "lambda x: net(T(x[[*'abcdef']].values) / 9).detach().numpy()",
        "lambda row: net(T(row).reshape(1, 6) / 9)[0].tolist()",
        "lambda a, b, c, d, e, f: net(T([a, b, c, d, e, f]) / 9)",
        "lambda x: torch.cat([net(part / 9) for part in T(x).split(32)])",
        "net.predict",
    ],
)
def test_ways_to_write_a_torch_function(answer):
    pytest.importorskip("torch")
    glued, names = fitted(TABLE, TORCH, f"answer = {answer}")
    assert names["net"].training
    assert_same(glued, TABLE[1], names["net"].eval()(names["T"](TABLE[1]) / 9).detach())


def test_encoder_and_decoder_are_one_network():
    pytest.importorskip("torch")
    source = (
        "enc, dec = Net(70, 9, 4).eval(), Net(4, 9, 70).eval()\nanswer = lambda x: dec(enc(T(x))).sigmoid()"
    )
    glued, names = fitted(BITS, TORCH, source)
    assert_same(glued, BITS[1], names["answer"](BITS[1]).detach())
    assert describe(glued.snapshot.network).widths == (70, 9, 4, 9, 70)


@pytest.mark.parametrize("answer", ["lambda x: net.predict(scaler.transform(x))", "whole.predict"])
def test_scikit_function(answer):
    source = f"""
        from sklearn.neural_network import MLPClassifier
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        scaler, net = StandardScaler(), MLPClassifier(9, max_iter=20, random_state=0)
        whole = make_pipeline(scaler, net)
        whole.fit(x, np.array(["DH", "SL", "NO"])[(x[:, 0] // 3).astype(int)])
        answer = {answer}
    """
    glued, names = fitted(TABLE, source, x=TABLE[0])
    assert_same(glued, TABLE[1], names["whole"].predict(TABLE[1]))


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("np.sin", "calls no network"),
        ("lambda x: 1 / 0", "ZeroDivisionError"),
        ("lambda x: None", "NoneType"),
    ],
)
def test_function_without_a_network(answer, reason):
    assert reason in str(fitted(LINE, f"answer = {answer}")[0])

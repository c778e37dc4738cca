"""scikit-learn and MiniSom."""

import numpy as np
import pytest

from grader.network.analysis import describe, objection
from grader.network.replay import disagreement, replay
from tests.network.bench import assert_replays, marked, run

pytestmark = pytest.mark.filterwarnings("ignore:.*converge", "ignore:.*feature names")
HEAD = """
import pandas as pd
from functools import partial
from sklearn.compose import TransformedTargetRegressor
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import *
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import *
from sklearn.pipeline import make_pipeline as pipe
from sklearn.preprocessing import *
np.random.seed(0)
X = np.random.rand(40, 4) * [1, 5, 10, 2] + 1
y, names = X.sum(1), np.array(["DH", "SL", "NO"])[np.arange(40) % 3]
C, B = partial(MLPClassifier, max_iter=5), partial(BernoulliRBM, n_iter=1, learning_rate=0.01)
R = lambda width=3: MLPRegressor(hidden_layer_sizes=width, max_iter=5)
"""
MODELS = {
    "classifier": ("C((5, 4), 'tanh').fit(X, names)", "predict_proba", (4, 5, 4, 3)),
    "table": (
        "pipe(StandardScaler(), C(5)).fit(pd.DataFrame(X, columns=[*'abcd']), names)",
        "predict_proba",
        (4, 5, 3),
    ),
    "scalers": ("pipe(RobustScaler(), MinMaxScaler(), MaxAbsScaler(), R(5)).fit(X, y)", "predict", (4, 5, 1)),
    "logarithm": ("pipe(FunctionTransformer(np.log1p), R(5)).fit(X, X)", "predict", (4, 5, 4)),
    "pca": ("pipe(PCA(2), StandardScaler(), R(5)).fit(X, y)", "predict", (4, 5, 1)),
    "search": (
        (
            "GridSearchCV(pipe(StandardScaler(), R()), {'mlpregressor__hidden_layer_sizes': [6]}, "
            "cv=2).fit(X, y)"
        ),
        "predict",
        (4, 6, 1),
    ),
    "target": (
        "TransformedTargetRegressor(R(5), transformer=StandardScaler()).fit(X, y)",
        "predict",
        (4, 5, 1),
    ),
    "log target": (
        "TransformedTargetRegressor(R(5), func=np.log, inverse_func=np.exp).fit(X, y)",
        "predict",
        (4, 5, 1),
    ),
    "perceptron": ("Perceptron().fit(X, names)", "decision_function", (4, 3)),
    "line": ("LinearRegression().fit(X, y)", "predict", (4, 1)),
    "machine first": (
        "pipe(MinMaxScaler(), B(6), Perceptron()).fit(X, names)",
        "decision_function",
        (4, 6, 3),
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_model(name):
    source, method, widths = MODELS[name]
    evidence, names = run(HEAD, f"answer = {source}")
    snapshot = marked(evidence)
    assert_replays(snapshot, names["X"], getattr(names["answer"], method)(names["X"]), 1e-9)
    assert describe(snapshot.network).widths == widths
    assert describe(snapshot.network).hidden_layers == len(widths) - 2
    assert (disagreement(snapshot), objection(snapshot.network)) == (None, None)
    assert snapshot.classes == (("DH", "NO", "SL") if "names" in source else ())


def test_two_classes_share_one_output():
    evidence, names = run(HEAD, "answer = C(4, 'tanh').fit(X, (y > 13) * 1.0)")
    assert marked(evidence).classes == ("0", "1")
    assert_replays(marked(evidence), names["X"], names["answer"].predict_proba(names["X"])[:, 1], 1e-9)


def test_what_is_no_network_is_not_sent():
    evidence, _ = run(
        HEAD,
        "a = pipe(PolynomialFeatures(5), LinearRegression()).fit(X, y); b = MLPClassifier()",
        "answer = RandomForestClassifier(2).fit(X, names)",
    )
    assert evidence.snapshots == ()
    assert evidence.value("t", "answer").type == "RandomForestClassifier"


def test_features_made_by_a_pipeline_are_named():
    evidence, _ = run(HEAD, "net = pipe(PolynomialFeatures(2), R(3)).fit(X, y)")
    assert evidence.snapshots[0].problem == "PolynomialFeatures"


@pytest.mark.parametrize(
    "kind", ["StandardScaler()", "StandardScaler(with_mean=False)", "MinMaxScaler((-1, 1))", "RobustScaler()"]
)
def test_scaler(kind):
    evidence, names = run(HEAD, f"kept = {{'s': {kind}}}", "kept['s'].fit(X)", "pass")
    (scaler,) = evidence.scalers
    np.testing.assert_allclose(
        names["X"] * scaler.scale + scaler.shift, names["kept"]["s"].transform(names["X"]), atol=1e-12
    )


def test_stack_of_machines_reconstructs():
    evidence, names = run(HEAD, "answer = pipe(B(3), B(2)).fit(X)")
    snapshot, (first, second) = marked(evidence), names["answer"]
    back = names["answer"].transform(names["X"])
    for machine in (second, first):
        back = 1 / (1 + np.exp(-(back @ machine.components_ + machine.intercept_visible_)))
    assert_replays(snapshot, names["X"], back, 1e-12)
    assert (snapshot.family, describe(snapshot.network).code_width) == ("rbm", 2)


@pytest.mark.parametrize(("topology", "neighbours"), [("rectangular", 4), ("hexagonal", 6)])
def test_map(topology, neighbours):
    pytest.importorskip("minisom")
    source = (
        f"from minisom import MiniSom\nanswer = MiniSom(4, 5, 4, topology='{topology}'); answer.train(X, 50)"
    )
    evidence, names = run(HEAD, source)
    snapshot, som = marked(evidence), names["answer"]
    winners = replay(snapshot.network, names["X"])[0].argmin(1)
    assert winners.tolist() == [np.ravel_multi_index(som.winner(row), (4, 5)) for row in names["X"]]
    grid = snapshot.network.grid
    assert np.isclose(np.linalg.norm(grid - grid[7], axis=1), 1).sum() == neighbours
    assert (snapshot.family, disagreement(snapshot)) == ("map", None)

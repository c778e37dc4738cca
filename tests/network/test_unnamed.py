"""Programs that keep everything inside functions."""

import numpy as np
import pytest

from grader.network.analysis import describe
from tests.network.bench import assert_replays, run

pytestmark = pytest.mark.filterwarnings("ignore:.*converge")
SCIKIT = """
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
X = np.random.default_rng(0).normal(3, 2, size=(20, 3))
def net(width):
    return MLPRegressor(hidden_layer_sizes=width, max_iter=2)
"""
ROWS = np.random.default_rng(1).normal(size=(5, 3)).astype("float32")


def widths(evidence):
    return [describe(snapshot.network).widths for snapshot in evidence.snapshots]


def test_model_and_scaler_of_a_main_function():
    main = """
        def main():
            scaler = StandardScaler()
            model = net(4).fit(scaler.fit_transform(X), X[:, 0])
            return model.predict(rows)
        own = main()
    """
    evidence, names = run(SCIKIT, "line = LinearRegression().fit(X, X[:, 0])", main, given={"rows": ROWS})
    assert_replays(evidence.snapshots[-1], ROWS, names["own"])
    np.testing.assert_allclose(evidence.scalers[0].scale, 1 / names["X"].std(0))


def test_pipeline_is_taken_whole():
    evidence, _ = run(SCIKIT, "make_pipeline(StandardScaler(), net(4)).fit(X, X[:, 0])")
    assert [snapshot.name for snapshot in evidence.snapshots] == ["Pipeline"]


def test_trial_models_do_not_displace_a_global_one():
    trials = "cross_val_score(net(7), X, X[:, 0], cv=2)"
    assert widths(run(SCIKIT, trials, "model = net(4).fit(X, X[:, 0])", trials)[0]) == [(3, 4, 1)]


@pytest.mark.parametrize(
    ("library", "body"),
    [
        (
            "torch",
            """
            model = torch.nn.Sequential(torch.nn.Linear(3, 4), torch.nn.Tanh(), torch.nn.Linear(4, 1))
            optimiser = torch.optim.SGD(model.parameters(), 0.1)
            model(torch.tensor(rows)).sum().backward()
            optimiser.step()
            return model(torch.tensor(rows)).detach()
            """,
        ),
        (
            "keras",
            """
            model = keras.Sequential([keras.layers.Dense(4, "tanh"), keras.layers.Dense(1)])
            model.compile("sgd", "mse")
            model.train_on_batch(rows, rows[:, 0])
            return model(rows)
            """,
        ),
    ],
    ids=["torch", "keras"],
)
def test_trained_weights_of_a_main_function(library, body):
    pytest.importorskip(library)
    evidence, names = run(f"import {library}", f"def main():{body}", "own = main()", given={"rows": ROWS})
    (snapshot,) = evidence.snapshots
    assert_replays(snapshot, ROWS, names["own"])

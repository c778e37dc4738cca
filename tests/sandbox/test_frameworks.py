"""The same file trains the same weights, in every kind of sandbox and in every run."""

import textwrap
from importlib.util import find_spec

import pytest

from tests.conftest import available
from tests.sandbox.helpers import errors, printed, trained

CONFINING = [kind for kind in ("docker", "bubblewrap") if available(kind)]
TORCH = (
    """
    import torch
    from torch.utils.data import DataLoader, TensorDataset
    x = torch.rand(64, 1) * 6
    net = torch.nn.Sequential(
        torch.nn.Linear(1, 40), torch.nn.BatchNorm1d(40), torch.nn.Tanh(),
        torch.nn.Dropout(0.1), torch.nn.Linear(40, 1)
    )
    optimiser = torch.optim.Adam(net.parameters(), 0.01)
    def train():
        for rows, targets in DataLoader(TensorDataset(x, x.sin()), 8, shuffle=True, num_workers=2):
            optimiser.zero_grad()
            ((net(rows) - targets) ** 2).mean().backward()
            optimiser.step()
    """,
    "train()",
    "train(); print([p.sum().item().hex() for p in net.parameters()])",
)
KERAS = (
    """
    import numpy as np
    from tensorflow import keras
    x = np.random.rand(64, 1)
    layers = [keras.layers.Dense(16, "tanh"), keras.layers.Dropout(0.1), keras.layers.Dense(1)]
    net = keras.Sequential([keras.Input((1,)), *layers])
    net.compile("adam", "mse")
    net.fit(x, np.sin(x), epochs=2, batch_size=8, verbose=0)
    print([float(w.sum()).hex() for w in net.get_weights()])
    """,
)
SKLEARN = (
    """
    import numpy as np
    from sklearn.neural_network import MLPRegressor
    x = np.random.default_rng().random((200, 1))
    net = MLPRegressor(hidden_layer_sizes=(60, 60), max_iter=5).fit(x, np.sin(x).ravel())
    print([w.sum().hex() for w in net.coefs_])
    """,
)
RANDOM = """
import random, numpy as np
print(random.random(), random.Random().random(), np.random.rand(), np.random.RandomState().rand(), hash("a"))
print(np.random.default_rng().random(), np.random.default_rng().random(), np.random.default_rng(1).random())
"""


@pytest.mark.parametrize(
    ("library", "cells"), [("torch", TORCH), ("tensorflow", KERAS), ("sklearn", SKLEARN)]
)
def test_weights_are_bit_identical(run_in, library, cells):
    if not find_spec(library):
        pytest.skip(f"needs {library}")
    runs = [run_in(kind, *cells) for kind in ("none", *(CONFINING or ["none"]))]
    assert [(evidence.outcome, errors(evidence), evidence.detail) for evidence in runs] == [
        ("finished", {}, "")
    ] * len(runs)
    assert "0x1." in printed(runs[0])
    assert len({printed(evidence) for evidence in runs}) == 1
    assert len({evidence.snapshots[-1].network.model_dump_json() for evidence in runs}) == 1
    assert trained(runs[0])[-1] == len(cells)


def test_looking_between_cells_changes_no_weight(quickest):
    alone = "\n".join(textwrap.dedent(cell) for cell in TORCH)
    assert printed(quickest(alone)) == printed(quickest(*TORCH)) != ""


def test_every_generator_follows_the_seed(run):
    first, again, other = (printed(run(RANDOM, seed=seed)).split() for seed in (0, 0, 1))
    assert first == again
    # The hash seed is fixed, and the last generator has the student's own seed.
    assert [a == b for a, b in zip(first, other, strict=True)] == [False] * 4 + [True, False, False, True]
    assert len(set(first)) == len(first)


def test_a_framework_that_was_not_foreseen_is_seeded_alike(quickest):
    draw = "print(torch.rand(2))"
    late = quickest("torch = __import__('torch')", draw, seed=3)
    assert printed(late) == printed(quickest("import torch", draw, seed=3)) != ""

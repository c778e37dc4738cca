"""What the RBM task makes of the machines and pictures that students bring."""

import numpy as np
import pytest
from PIL import Image
from scipy.special import expit
from sklearn.neural_network import BernoulliRBM
from sklearn.pipeline import make_pipeline

from grader.evidence import Evidence, Fields, Items, Marked, Other, Snapshot
from grader.tasks.base import Setting
from grader.tasks.rbm import Rbm
from grader.worker import handwritten
from grader.worker.adapters.scikit import Scikit
from grader.worker.adapters.values import Encoder

SIDE = 24
SETTING = Setting(task="rbm", alone=True, seed=0)
RANDOM = np.random.default_rng(0)
PICTURES = np.kron(RANDOM.random((10, 4, 4)) > 0.5, np.ones((6, 6))).reshape(10, -1)
LOWER = BernoulliRBM(30, learning_rate=0.05, n_iter=400, random_state=0).fit(PICTURES)
UPPER = BernoulliRBM(20, n_iter=1000, random_state=0).fit(LOWER.transform(PICTURES))


def arrays(machine):
    return machine.components_.T, machine.intercept_visible_, machine.intercept_hidden_


def rebuilt(*stack):
    rows = PICTURES
    for machine in stack:
        rows = machine.transform(rows)
    for machine in reversed(stack):
        rows = expit(rows @ machine.components_ + machine.intercept_visible_)
    return rows


def measure(*models, stack=False, images=PICTURES, found=(), **roles):
    snapshots = [
        Snapshot(id=f"m{n}", name="rbm", cell=1, framework="scikit-learn", **vars(Scikit().read(model, [])))
        for n, model in enumerate(models)
    ]
    values = [*roles.items(), ("found", {"images": images}), *(("found", {"rbm": one}) for one in found)]
    marked = [
        Marked(task="rbm", role=role, cell=1, value=v if isinstance(v, Fields) else Encoder().encode(v))
        for role, v in values
    ]
    task = Rbm.model_validate({"kind": "rbm", "data": "photos", "side": SIDE, "stack": stack})
    return task.measure(Evidence(outcome="finished", snapshots=snapshots, marked=marked), SETTING)


def test_the_figures_are_those_of_the_mean_field_reconstruction():
    found = measure(LOWER)
    alike = [np.corrcoef(pair)[0, 1] for pair in zip(PICTURES, rebuilt(LOWER), strict=True)]
    assert found.metrics["correlation"] == pytest.approx(np.mean(alike), abs=1e-4)
    assert found.metrics["gain"] > 0.8 and found.metrics["recognised"] == 1
    assert found.floor["gain"] == 0
    assert [strip.images.shape for strip in found.pictures[0].strips] == [(10, SIDE, SIDE)] * 2


def test_a_machine_is_read_however_it_is_given():
    w, visible, hidden = arrays(LOWER)
    error = np.mean((rebuilt(LOWER) - PICTURES) ** 2)
    for given in (
        (w, visible, hidden),
        [hidden[None], w.T, visible[:, None]],
        {"W": w, "a": visible, "b": hidden},
    ):
        assert measure(answer={"rbm": given}).metrics["mse"] == pytest.approx(error, rel=1e-3)


def test_a_stack_is_marked_or_put_together_from_what_was_found():
    error = np.mean((rebuilt(LOWER, UPPER) - PICTURES) ** 2)
    idle = BernoulliRBM(5, n_iter=1).fit(LOWER.transform(PICTURES))
    for found in (
        measure(stack=True, answer=[arrays(LOWER), arrays(UPPER)]),
        measure(UPPER, LOWER, idle, stack=True),
        measure(make_pipeline(LOWER, UPPER), stack=True),
        measure(LOWER, stack=True, found=[arrays(UPPER)]),
    ):
        assert found.metrics["mse"] == pytest.approx(error, rel=1e-3)


def test_one_machine_is_no_stack_and_a_stack_is_not_one_machine():
    assert "No stack" in str(measure(LOWER, stack=True).failure)
    assert "No stack" in str(measure(stack=True, answer=[arrays(LOWER)]).failure)
    assert "No machine" in str(measure(answer=[arrays(LOWER), arrays(UPPER)]).failure)


def test_a_code_as_wide_as_the_picture_compresses_nothing():
    copier = (20 * np.eye(SIDE**2), np.full(SIDE**2, -10), np.full(SIDE**2, -10))
    assert "nothing is compressed" in str(measure(answer=copier).failure)
    assert measure(LOWER, found=[copier]).metrics == measure(LOWER).metrics


def test_the_mean_picture_earns_nothing():
    mean = PICTURES.mean(0).clip(0.01, 0.99)
    metrics = measure(answer=(np.zeros((SIDE**2, 4)), np.log(mean / (1 - mean)), np.zeros(4))).metrics
    assert metrics["gain"] == pytest.approx(0, abs=0.001) and metrics["recognised"] == 0.1


@pytest.mark.parametrize(
    ("images", "says"),
    [
        (PICTURES[[0, 1] * 5], "aside: 2; 10 are needed"),
        (np.zeros_like(PICTURES), "aside: 0"),
        (RANDOM.random(PICTURES.shape), "noise"),
        (0.8 * PICTURES[0] + 0.2 * np.roll(PICTURES, 3, 1), "nearly the same"),
        (PICTURES - 0.5, "from 0 to 1"),
        (PICTURES * np.nan, "from 0 to 1"),
        (PICTURES[:, :100], "24×24"),
        ("cats", "24×24"),
        (0.5, "24×24"),
    ],
)
def test_pictures_that_ask_nothing_of_a_machine_are_refused(images, says):
    assert says in str(measure(LOWER, answer={"images": images}).failure)


def test_bytes_overshoots_and_dithered_pictures_are_pictures():
    squares = PICTURES.reshape(10, SIDE, SIDE)
    assert measure(LOWER, images=np.uint8(255 * squares)).metrics == measure(LOWER).metrics
    assert measure(LOWER, images=1.02 * squares - 0.01).metrics["recognised"] == 1
    dithered = [np.array(Image.fromarray(np.uint8(80 + 100 * square)).convert("1")) for square in squares]
    assert measure(LOWER, images=dithered).failure is None


def test_weights_too_large_to_travel_are_for_the_teacher():
    lost = Fields(fields={"rbm": Items(items=(Other(type="ndarray", error="too many numbers"),))})
    found = measure(answer=lost)
    assert found.failure is None and "too many numbers" in str(found.doubt)


def test_nan_weights_fail():
    w, visible, hidden = arrays(LOWER)
    assert "NaN" in str(measure(answer=(w * np.nan, visible, hidden)).failure)


def test_claims_name_the_machines_layers():
    error = np.mean((rebuilt(LOWER, UPPER) - PICTURES) ** 2)
    for claims, true in (
        ({"architecture": [SIDE**2, 30, 20], "loss": error}, True),
        ({"architecture": [SIDE**2, 30], "loss": error / 2}, False),
    ):
        assert [v.true for v in measure(LOWER, UPPER, stack=True, reported=claims).claims.values()] == [
            true
        ] * 2


def test_handwritten_machines_are_known_by_their_shapes():
    own = type("Machine", (), {"__module__": "__main__"})()
    own.seen, (own.w, own.a, own.b) = PICTURES, arrays(LOWER)
    own.momentum = np.zeros_like(own.w)
    perceptron = {"w": np.ones((5, 3)), "b": np.ones(3)}
    found = list(handwritten.machines({"net": perceptron, "one": own, "stack": [own, arrays(UPPER)]}))
    assert len(found) == 2
    assert measure(stack=True, found=found).metrics == measure(LOWER, UPPER, stack=True).metrics
    assert handwritten.is_pictures(PICTURES) and not handwritten.is_pictures(LOWER.components_)

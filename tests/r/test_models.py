"""Our replay of each class of model against that package's own `predict`."""

import numpy as np
import pytest

from grader.network.analysis import describe, objection
from grader.network.replay import disagreement, replay
from tests.r.helpers import errors, named, reported

pytestmark = pytest.mark.r

SPECIES = ("setosa", "versicolor", "virginica")
# The model, its widths, and the names of its outputs.
PERCEPTRONS = {
    "nnet_plain": ("nnet(x, onehot, size = 2, maxit = 200)", (4, 2, 3), SPECIES),
    "nnet_linout": ("nnet(x, table$y, size = 6, linout = TRUE, rang = 0.1)", (4, 6, 1), ()),
    "nnet_saturated": (
        "nnet(x, table$y, size = 1, linout = TRUE, Wts = c(-30, 0, 0, 9, 0, 0, 900), maxit = 0)",
        (4, 1, 1),
        (),
    ),
    "nnet_skip": ("nnet(x, onehot, size = 3, skip = TRUE, linout = TRUE)", (4, 3, 3), SPECIES),
    "nnet_skip_only": ("nnet(x, onehot, size = 0, skip = TRUE)", (4, 3), SPECIES),
    "nnet_softmax": ("nnet(x, onehot, size = 3, softmax = TRUE, skip = TRUE)", (4, 3, 3), SPECIES),
    "nnet_entropy": ("nnet(x, onehot[, 3], size = 2, entropy = TRUE)", (4, 2, 1), ("0", "1")),
    "nnet_factor": ("nnet(Species ~ ., iris, size = 3, decay = 0.01)", (4, 3, 3), SPECIES),
    "nnet_two_classes": ("nnet(Species ~ ., droplevels(iris[51:150, ]), size = 2)", (4, 2, 1), SPECIES[1:]),
    "neuralnet_deep": (
        "neuralnet(Species ~ ., iris[150:1, ], hidden = c(5, 3), linear.output = FALSE, threshold = 0.1)",
        (4, 5, 3, 3),
        SPECIES,
    ),
    "neuralnet_tanh": ("neuralnet(y ~ ., table, hidden = 3, act.fct = 'tanh', threshold = 2)", (4, 3, 1), ()),
    "neuralnet_own_activation": (
        "neuralnet(y ~ ., table, hidden = c(2, 2), act.fct = function(z) log(1 + exp(z)), threshold = 2)",
        (4, 2, 2, 1),
        (),
    ),
    "neuralnet_no_hidden": ("neuralnet(y ~ ., table, hidden = 0, threshold = 2)", (4, 1), ()),
    "mlp_deep": ("RSNNS::mlp(x, onehot, size = c(6, 4), maxit = 30)", (4, 6, 4, 3), SPECIES),
    "mlp_linout": (
        "RSNNS::mlp(x, table$y, size = 4, linOut = TRUE, hiddenActFunc = 'Act_TanH', learnFunc = 'Rprop')",
        (4, 4, 1),
        (),
    ),
    **{
        f"mlp_{name}": (
            f"RSNNS::mlp(x, table$y, size = 3, maxit = 5, hiddenActFunc = 'Act_{name}')",
            (4, 3, 1),
            (),
        )
        for name in ("Elliott", "TanH_Xdiv2", "IdentityPlusBias")
    },
}
MAPS = {
    "som_square": "som(scale(x), somgrid(4, 3), rlen = 10)",
    "som_hexagonal": "som(scale(x), somgrid(3, 5, 'hexagonal'), rlen = 10, mode = 'batch')",
    "supersom_gaps": (
        "supersom(yeast, somgrid(4, 4, 'hexagonal'), whatmap = 3:6, user.weights = 1:4, rlen = 2, "
        "maxNA.fraction = 0.5)"
    ),
}
PROGRAM = """
library(nnet); library(neuralnet); library(kohonen); data(yeast)
x <- as.matrix(iris[1:4])
onehot <- class.ind(iris$Species)
table <- data.frame(x, y = x[, 4] / 3)
rows <- x + runif(600, -1, 1)
reported <- list(rows = rows)
{perceptrons}
{maps}
repeated <- neuralnet(y ~ ., table, hidden = 2, rep = 2, threshold = 2)
reported$second <- predict(repeated, rows, rep = 2)
odd <- neuralnet(y ~ ., table, hidden = 2, act.fct = function(z) cos(z) / 2, threshold = 20)
foreign <- RSNNS::som(x, mapX = 2, mapY = 2, maxit = 1)
unfinished <- neuralnet(y ~ ., table, hidden = 2, stepmax = 3)
"""


@pytest.fixture(scope="module")
def evidence(run):
    perceptrons = [
        f"{n} <- {code}\nreported${n} <- predict({n}, rows)" for n, (code, *_) in PERCEPTRONS.items()
    ]
    maps = [
        f"{n} <- {code}\nreported${n} <- with(map({n}), "
        f"list(rows = do.call(cbind, {n}$data[{n}$whatmap]), units = unit.classif, distances = distances))"
        for n, code in MAPS.items()
    ]
    found = run(PROGRAM.format(perceptrons="\n".join(perceptrons), maps="\n".join(maps)))
    assert not errors(found)
    return found


@pytest.mark.parametrize("name", PERCEPTRONS)
def test_a_perceptron_replays_as_r_predicts(evidence, name):
    snapshot, said = named(evidence, name), reported(evidence)
    assert np.ptp(said[name].array) > 0.01
    assert np.abs(replay(snapshot.network, said["rows"].array)[0] - said[name].array).max() < 1e-6
    assert disagreement(snapshot) is None
    assert (describe(snapshot.network).widths, snapshot.classes) == PERCEPTRONS[name][1:]
    assert objection(snapshot.network) is None


def test_the_courses_iris_network_has_19_weights(evidence):
    assert describe(named(evidence, "nnet_plain").network).parameters == 19


def test_factor_labels_name_the_outputs_that_answer_them(evidence):
    """neuralnet itself lists them in the order of the rows, which here is the reverse."""
    snapshot = named(evidence, "neuralnet_deep")
    flowers = np.array([[5.1, 3.5, 1.4, 0.2], [5.7, 2.8, 4.1, 1.3], [7.7, 3.0, 6.1, 2.3]])
    assert tuple(snapshot.classes[n] for n in replay(snapshot.network, flowers)[0].argmax(1)) == SPECIES


def test_each_repetition_is_a_network(evidence):
    said = reported(evidence)
    first, second = (
        replay(named(evidence, n).network, said["rows"].array)[0] for n in ("repeated", "repeated, rep = 2")
    )
    assert np.abs(second - said["second"].array).max() < 1e-6 < np.abs(first - second).max()


@pytest.mark.parametrize("name", MAPS)
def test_a_map_replays_as_r_maps(evidence, name):
    snapshot, said = named(evidence, name), reported(evidence)[name].fields
    rows, units, distances = (said[part].array for part in ("rows", "units", "distances"))
    replayed = replay(snapshot.network, rows)[0]
    # kohonen makes up for a row's gaps layer by layer, and the replay over the whole row.
    whole = np.isfinite(rows).all(1)
    assert whole.sum() > 50
    assert (replayed.argmin(1) + 1 == units)[whole].all()
    assert np.abs(replayed.min(1) ** 2 - distances)[whole].max() < 1e-6
    assert (replayed.argmin(1) + 1 == units).mean() > 0.9
    assert snapshot.family == "map"
    assert snapshot.network.grid.shape == (replayed.shape[1], 2)


def test_nnetar_replays_as_its_fitted_values(run):
    evidence = run(
        "fit <- forecast::nnetar(AirPassengers, p = 2, repeats = 3)\n"
        "reported <- list(series = c(AirPassengers), fitted = c(fitted(fit)))"
    )
    (snapshot,), said = evidence.snapshots, reported(evidence)
    windows = np.lib.stride_tricks.sliding_window_view(said["series"].array[:-1], 12)
    assert np.abs(replay(snapshot.network, windows)[0].ravel() - said["fitted"].array[12:]).max() < 1e-6


def test_an_unknown_activation_is_named(evidence):
    assert named(evidence, "odd").network is None
    assert "cos(z)/2" in named(evidence, "odd").problem


def test_an_unsupported_class_is_named(evidence):
    assert (named(evidence, "foreign").family, named(evidence, "foreign").network) == ("map", None)
    assert "only mlp" in named(evidence, "foreign").problem


def test_a_neuralnet_that_did_not_converge_is_no_network(evidence):
    assert "unfinished" not in {snapshot.name for snapshot in evidence.snapshots}

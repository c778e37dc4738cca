"""Discovery, `answer` and `reported` in R."""

import numpy as np
import pytest

from grader.evidence import Function, Other
from grader.job import Call
from grader.network import glue
from grader.network.replay import replay
from tests.r.helpers import PROBES, errors, reported

pytestmark = pytest.mark.r

ROWS = np.random.default_rng(0).uniform(1, 6, (60, 4))


def test_networks_are_found_wherever_they_were_trained(run):
    evidence = run(
        """
        library(nnet)
        fit <- function(size) nnet(Species ~ ., iris, size = size, maxit = 5, trace = FALSE)
        net <- fit(1)
        net <- fit(2)
        kept <- list(best = fit(3))
        for (size in 4:5) invisible(fit(size))
        table <- data.frame(scale(1:3))
        """
    )
    assert [(s.name, s.cell, len(s.classes)) for s in evidence.snapshots] == [
        *(("net", 3, 3), ("net", 4, 3), ("kept$best", 5, 3)),
        *(("nnet()", 6, 3), ("nnet()", 6, 3)),
    ]
    assert [(s.scale.tolist(), s.shift.tolist()) for s in evidence.scalers] == [([1], [-2])]


@pytest.mark.parametrize(
    "code",
    [
        """net <- nnet::nnet(Species ~ ., data.frame(x, iris[5]), size = 2, maxit = 9)
        answer <- function(rows) predict(net, rows / 8)""",
        """net <- neuralnet::neuralnet(Petal.Width ~ ., x, threshold = 1)
        answer <- function(rows) neuralnet::compute(net, rows[, 1:3] / 8)$net.result * 8""",
        """net <- RSNNS::mlp(x, x[4], maxit = 9)
        answer <- function(a, b, c, d) predict(net, cbind(a, b, c, d) / 8)""",
        """w <- matrix(rnorm(8), 4); v <- matrix(1:2, 2)
        answer <- list(
          layers = list(list(w, 0, tanh), list(v, 0, "linear")),
          predict = function(rows) tanh((rows / 8) %*% w) %*% v
        )""",
    ],
    ids=["named-columns", "compute", "one-row-at-a-time", "by-hand"],
)
def test_a_function_is_replayed_with_its_scaling(run, code):
    evidence = run(f"x <- iris[1:4] / 8\n{code}", probes=ROWS)
    function = evidence.value("t", "answer")
    assert (errors(evidence), function.error) == ({}, "")
    glued = glue.fit(ROWS, function, evidence)
    assert isinstance(glued, glue.Glued), str(glued)
    assert np.allclose(glued(ROWS).ravel(), function.answers.array.ravel(), atol=1e-5)


def test_calling_an_answer_leaves_the_random_numbers_alone(run):
    first, second = (
        reported(
            run(f"set.seed(1)\n{name} <- function(rows) runif(nrow(rows))\nreported <- list(x = runif(1))")
        )
        for name in ("answer", "other")
    )
    assert first["x"].array == second["x"].array


def test_what_is_no_network_is_named(run):
    assert run("answer <- lm(dist ~ speed, cars)").value("t", "answer") == Other(type="lm")
    assert run("answer <- function(rows) stop('no')").value("t", "answer") == Function(error="no")


def test_weights_may_lie_either_way_round(run):
    evidence = run('answer <- list(layers = list(list(matrix(1:8, 2), c(1, 2), "linear")))')
    network = evidence.snapshot(evidence.value("t", "answer").snapshot).network
    assert np.allclose(replay(network, PROBES)[0], PROBES @ np.arange(1, 9).reshape(4, 2) + [1, 2])


def test_claims_keep_their_shape(run):
    said = reported(
        run(
            """
            reported <- list(
              matrix = table(c("a", "b", "c"), c("a", "c", "c")),
              test = list(cars[1:2, ], factor(c("x", "y"))),
              missing = NA, blank = NULL
            )
            """
        )
    )
    inputs, targets = said["test"].items
    assert said["matrix"].array.tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 1]]
    assert (inputs.array.tolist(), targets.words) == ([[4, 2], [4, 10]], ("x", "y"))
    assert np.isnan(said["missing"].array)
    assert said["blank"] == Other(type="NULL")


def test_named_functions_are_called(run):
    calls = (Call(function="f", arguments={"m": {"array": [[1, 2], [3, 4]]}, "by": [1, 10]}),)
    evidence = run("f <- function(by, m) m %*% by", calls=calls)
    assert evidence.value("t", "calls").items[0].array.tolist() == [[21], [43]]

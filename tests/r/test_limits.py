"""An R hand-in meets the same limits as a Python one, and keeps what it had trained."""

import pytest

from grader.job import Limits
from tests.r.helpers import errors, named, printed, reported

pytestmark = pytest.mark.r

TRAIN = "net <- nnet::nnet(1:9, 1:9 / 10, size = 2, trace = FALSE)"


def test_an_endless_loop_is_interrupted_and_the_rest_runs(run):
    evidence = run(
        f"(function() {{ {TRAIN}; repeat NULL }})()", "reported <- list(x = 1)", limits=Limits(seconds=1.5)
    )
    assert (evidence.outcome, list(errors(evidence))) == ("timeout", [1])
    assert named(evidence, "nnet()").network
    assert reported(evidence)["x"].array == 1


@pytest.mark.parametrize(
    "greed", ["all <- list(); repeat all <- c(all, list(numeric(5e6)))", "numeric(1e14)"]
)
def test_greed_for_memory_is_named(run, greed):
    evidence = run(TRAIN, greed, limits=Limits(memory_mb=300))
    assert (evidence.outcome, list(errors(evidence))) == ("out-of-memory", [2])
    assert named(evidence, "net").network


@pytest.mark.parametrize("death", ["tools::pskill(Sys.getpid(), 11)", "get('quit', baseenv())('no')"])
def test_a_death_keeps_earlier_networks(run, death):
    evidence = run(TRAIN, death, "reported <- list(x = 1)")
    assert (evidence.outcome, list(errors(evidence))) == ("failed", [2])
    assert named(evidence, "net").network


def test_endless_output_is_capped(run):
    evidence = run('for (n in 1:30) cat(strrep("x", 1e6))', TRAIN)
    assert evidence.outcome == "finished"
    assert 1000 < len(printed(evidence)) < 100_000
    assert named(evidence, "net").network

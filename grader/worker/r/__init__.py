"""Runs a hand-in written in R. The `.R` files work inside R; `relay` starts it and passes on what it says."""

from grader.worker.r.relay import run

__all__ = ["run"]

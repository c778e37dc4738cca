"""What is read from a network without running it on any data."""

from grader.message import Message
from grader.network.flow import flow
from grader.network.format import Network
from grader.network.honesty import judge
from grader.network.layers import structure
from grader.network.plan import ReplayError
from grader.network.structure import Structure


def describe(network: Network) -> Structure:
    """Its architecture. Raises `ReplayError` for a network that is malformed or too large."""
    return structure(flow(network))


def objection(network: Network, *, distances: bool = False) -> Message | None:
    """Why this is no honest network, if it is not. `distances` permits maps and radial layers."""
    try:
        return judge(flow(network), distances=distances)
    except ReplayError as error:
        return error.message

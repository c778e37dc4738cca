"""One format for a network of any framework: arrays, and operations with ONNX's names and meanings.

The operations describe what happens to **one row, as a batch of one**: the input has the shape
`(1, *shape)`. Replay runs them over many rows side by side, so no row's output can depend on another row.
What ONNX passes as a constant input (axes, shapes, bounds) is an attribute here. Every operation reads at
least one computed value, weights are names in `arrays`, and an empty name skips an optional input.
docs/networks.md lists the vocabulary.
"""

from pydantic import Field

from grader.base import Array, Frozen

Attribute = int | float | str | tuple[int, ...] | tuple[str, ...]

MAX_OPS = 1000
MAX_WEIGHTS = 30_000_000
"""In single precision. They travel in one event, which bounds their bytes."""


class Op(Frozen):
    op: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attrs: dict[str, Attribute] = Field(default_factory=dict)


class Network(Frozen):
    """Operations in running order, over one input.

    A Kohonen map is the one operation `CDist(input, codes)`, which gives each row's Euclidean distance
    to each unit. An RBM is its mean-field reconstruction: `Gemm`, `Sigmoid`, `Gemm`, `Sigmoid`.
    """

    input: str = "x"
    shape: tuple[int, ...]
    """The shape of one row."""
    ops: tuple[Op, ...]
    outputs: tuple[str, ...]
    arrays: dict[str, Array] = Field(default_factory=dict)
    grid: Array | None = None
    """A map's units on the plane, `(units, 2)`; neighbours are 1 apart."""

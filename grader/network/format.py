"""One format for a network of any framework: arrays, and operations with ONNX's names and meanings."""

from grader.base import Array, Frozen

Attribute = int | float | str | tuple[int, ...] | tuple[str, ...]


class Op(Frozen):
    op: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    attrs: dict[str, Attribute] = {}


class Network(Frozen):
    """Operations in running order, over one input whose first axis is any number of rows.

    A Kohonen map is the one operation `CDist(input, codes)`, which gives each row's Euclidean distance
    to each unit. An RBM is its mean-field reconstruction: `Gemm`, `Sigmoid`, `Gemm`, `Sigmoid`.
    """

    input: str = "x"
    shape: tuple[int, ...]
    """The shape of one row."""
    ops: tuple[Op, ...]
    outputs: tuple[str, ...]
    arrays: dict[str, Array] = {}
    grid: Array | None = None
    """A map's units on the plane, `(units, 2)`; neighbours are 1 apart."""

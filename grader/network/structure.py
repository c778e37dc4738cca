"""A network's architecture, as read from the operations that reach its output."""

from typing import Literal

from grader.base import Frozen

LayerKind = Literal["dense", "conv", "deconv", "pool", "embedding", "lstm", "gru", "rnn", "distance"]


class Layer(Frozen):
    kind: LayerKind
    shape: tuple[int, ...]
    """Of one row's output."""
    width: int
    """Units; for a convolution or pooling, channels."""
    activation: str
    """`linear`, `sigmoid`, `tanh`, `relu`, `softmax`, `gaussian`, `complementary-gaussian` and so on."""
    parameters: int
    connections: int
    """Parameters less biases."""
    sources: tuple[int, ...]
    """The layers that feed it, by index; -1 is the input."""


class Structure(Frozen):
    shape: tuple[int, ...]
    """Of one input row."""
    layers: tuple[Layer, ...]
    parameters: int
    widths: tuple[int, ...]
    """As a student writes them: the inputs, then each weighted layer, such as `(6, 8, 3)`."""
    hidden_layers: int
    """Weighted layers on the longest path, less the last."""
    nonlinear: bool
    """Whether an activation stands between two weighted layers."""
    code_width: int
    """The narrowest cut between input and output, in numbers a row."""

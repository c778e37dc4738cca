"""Recurrent layers, one direction each, batch first.

Inputs: the sequence `(batch, steps, features)`, `W`, `R`, `B`, a mask `(batch, steps)` of the steps that
count, and the first states. Outputs: every step's state, then the last states. Gates are in ONNX's order.
"""

from collections.abc import Callable

import numpy as np

from grader.network.elementwise import ELEMENTWISE, Attrs, Tensor

Activation = Callable[[Tensor], Tensor]
States = tuple[Tensor, ...]
GATES = {"RNN": 1, "GRU": 3, "LSTM": 4}
ACTIVATIONS = {"RNN": ("Tanh",), "GRU": ("Sigmoid", "Tanh"), "LSTM": ("Sigmoid", "Tanh", "Tanh")}
_PERMITTED = ("Sigmoid", "Tanh", "Relu", "Identity", "Elu", "Selu", "Softsign", "Softplus", "Swish", "Gelu")


def _activation(name: str) -> Activation:
    if name not in _PERMITTED:
        raise ValueError("not an activation of a recurrent cell")
    return lambda x: ELEMENTWISE[name]({}, x)


def _cell(kind: str, attrs: Attrs, r: Tensor, bias: Tensor) -> Callable[[Tensor, States], States]:
    f = [_activation(name) for name in attrs.get("activations", ACTIVATIONS[kind])]
    if len(f) != len(ACTIVATIONS[kind]):
        raise ValueError("the wrong number of activations")
    n = len(r)

    def rnn(x: Tensor, states: States) -> States:
        return (f[0](x + states[0] @ r + bias),)

    def gru(x: Tensor, states: States) -> States:
        (h,) = states
        update, reset = np.split(f[0](x[:, : 2 * n] + h @ r[:, : 2 * n] + bias[: 2 * n]), 2, axis=1)
        if attrs.get("linear_before_reset"):
            past = reset * (h @ r[:, 2 * n :] + bias[2 * n :])
        else:
            past = (reset * h) @ r[:, 2 * n :] + bias[2 * n :]
        return ((1 - update) * f[1](x[:, 2 * n :] + past) + update * h,)

    def lstm(x: Tensor, states: States) -> States:
        gates = x + states[0] @ r + bias
        enter, leave, forget = np.split(f[0](gates[:, : 3 * n]), 3, axis=1)
        c = forget * states[1] + enter * f[1](gates[:, 3 * n :])
        return leave * f[2](c), c

    return {"RNN": rnn, "GRU": gru, "LSTM": lstm}[kind]


def recur(
    kind: str, attrs: Attrs, x: Tensor, w: Tensor, r: Tensor, b: Tensor, *optional: Tensor | None
) -> States:
    lanes, batch, steps, features = x.shape
    units, rows, count = r.shape[-1], lanes * batch, 2 if kind == "LSTM" else 1
    width = GATES[kind] * units
    if (w.shape[1:], r.shape[1:], b.shape[1:]) != ((width, features), (width, units), (2 * width,)):
        raise ValueError("the weights do not fit the cell")

    def spread(given: Tensor | None, size: int, default: float) -> Tensor:
        value = np.asarray(default, x.dtype) if given is None else given
        return np.broadcast_to(value, (lanes, batch, size)).reshape(rows, size)

    mask, *first = (*optional, None, None, None)[: 1 + count]
    counts, states = spread(mask, steps, 1), tuple(spread(state, units, 0) for state in first)
    cell = _cell(kind, attrs, r[0].T, b[0, width:])
    driven = (x.reshape(rows * steps, features) @ w[0].T + b[0, :width]).reshape(rows, steps, width)
    y = np.empty((rows, steps, units), x.dtype)
    for t in range(steps if rows else 0)[:: -1 if attrs.get("direction") == "reverse" else 1]:
        new = cell(driven[:, t], states)
        if mask is not None:
            new = tuple(np.where(counts[:, t, None], a, old) for a, old in zip(new, states, strict=True))
        states, y[:, t] = new, new[0]
    return y.reshape(lanes, batch, steps, units), *(s.reshape(lanes, batch, units) for s in states)

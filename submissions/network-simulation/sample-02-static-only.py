# Delay lines are not handled, and the architectures are not described.
import numpy as np

F = {
    "purelin": lambda n: n,
    "tansig": np.tanh,
    "logsig": lambda n: 1 / (1 + np.exp(-n)),
    "hardlim": lambda n: n >= 0,
}


def simulate(net, inputs, sequence):
    a = []
    for i, name in enumerate(net["transfer"]):
        n = sum(w @ p for w, p in zip(net["IW"][i] + net["LW"][i], inputs + a) if w is not None)
        a.append(F[name](n if net["b"][i] is None else n + net["b"][i][:, None]))
    return np.vstack([rows for rows, on in zip(a, net["output_connect"]) if on])

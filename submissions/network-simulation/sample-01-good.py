# A layer's value at a moment is defined by recursion, and remembered. In a batch, whatever is delayed is
# zero, since every column starts a network of its own. That is why the dynamic example answers 0.125 twice in
# a batch, like the static one, but 0.3125 at the second moment of a sequence, when the first inputs are still
# in the delay lines.
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
from scipy.special import expit


def simulate(net, inputs, sequence):
    @cache
    def layer(i, t):
        n = np.zeros(net["layer_sizes"][i]) if net["b"][i] is None else net["b"][i]
        for kind, matrices, source in (("input", "IW", lambda j, t: inputs[j][:, t]), ("layer", "LW", layer)):
            for j, delays in enumerate(net[f"{kind}_delays"][i]):
                width = net[f"{kind}_sizes"][j]
                for k, d in enumerate(delays):
                    if d <= t * sequence:
                        n = n + net[matrices][i][j][:, k * width : (k + 1) * width] @ source(j, t - d)
        return {"tansig": np.tanh(n), "logsig": expit(n), "hardlim": np.heaviside(n, 1)}.get(
            net["transfer"][i], n
        )

    shown = [i for i, on in enumerate(net["output_connect"]) if on]
    return np.column_stack([np.hstack([layer(i, t) for i in shown]) for t in range(len(inputs[0][0]))])


def architecture(letter):
    sizes = {"a": [2, 2, 2], "b": [2, 5, 3], "c": [2], "d": [3, 3, 3], "e": [2] * 10}[letter]
    count = {"a": 1, "e": 10}.get(letter, 3)
    into = [[int(i == j if letter == "e" else i == 0) for j in range(len(sizes))] for i in range(count)]
    between = [[int(i != j if letter == "c" else i == j + 1) for j in range(count)] for i in range(count)]
    lags = {"c": [1], "d": [1, 2]}.get(letter, [0])
    return {
        "input_sizes": sizes,
        "layer_sizes": [10 if letter == "e" else 3] * count,
        "bias_connect": [1] * count,
        "input_connect": into,
        "layer_connect": between,
        "output_connect": [int(letter == "e" or i == count - 1) for i in range(count)],
        "input_delays": [[lags * on for on in row] for row in into],
        "layer_delays": [[lags * on for on in row] for row in between],
        "transfer": [np.tanh] * count,
    }


plt.spy(architecture("c")["layer_connect"])
plt.show()

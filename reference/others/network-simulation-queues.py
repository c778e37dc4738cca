# %% [markdown]
# # Simulation with queues for delay lines
#
# Every signal has a queue of its past values, the newest first, which starts full of zeros. In a batch the
# queues are emptied before each column, so a dynamic network forgets the column before and gives other
# answers than in a sequence. Where the five architectures leave a choice, the inputs go to different layers,
# the single layer has no bias, and the delay lines also pass the present value.

# %%
from collections import deque

import matplotlib.pyplot as plt
import numpy as np

VARIANT = 0
FUNCTIONS = {
    "purelin": float,
    "tansig": np.tanh,
    "logsig": lambda n: (1 + np.tanh(n / 2)) / 2,
    "hardlim": lambda n: n >= 0,
}


def simulate(net, inputs, sequence):
    columns = []
    for t in range(inputs[0].shape[1]):
        if t == 0 or not sequence:
            past = {
                kind: [deque([np.zeros(n)] * 20, 20) for n in net[kind + "_sizes"]]
                for kind in ("input", "layer")
            }
        for queue, signal in zip(past["input"], inputs):
            queue.appendleft(signal[:, t])
        for queue in past["layer"]:
            queue.appendleft(None)
        for i, size in enumerate(net["layer_sizes"]):
            total = np.zeros(size) + (net["b"][i] if net["bias_connect"][i] else 0)
            for kind, key in (("input", "IW"), ("layer", "LW")):
                for j, queue in enumerate(past[kind]):
                    if net[kind + "_connect"][i][j]:
                        delays = net[kind + "_delays"][i][j]
                        for part, delay in zip(np.hsplit(net[key][i][j], len(delays)), delays):
                            total += part @ queue[delay]
            past["layer"][i][0] = np.array([FUNCTIONS[net["transfer"][i]](n) for n in total], float)
        columns.append([a for queue, on in zip(past["layer"], net["output_connect"]) if on for a in queue[0]])
    return np.transpose(columns).tolist()


def architecture(letter):
    three, ten = np.eye(3, dtype=bool), np.eye(10, dtype=bool)
    sizes, layers, into, between, outputs = {
        "a": ([2, 2, 2], [3], [[1, 1, 1]], [[0]], [1]),
        "b": ([2, 5, 3], [3] * 3, three, np.tri(3, k=-1), [0, 0, 1]),
        "c": ([2], [3] * 3, [[1], [1], [1]], np.ones((3, 3)), [1, 1, 1]),
        "d": ([3] * 3, [3] * 3, three, np.tri(3, k=-1), [0, 0, 1]),
        "e": ([4] * 10, [10] * 10, ten[::-1], np.zeros((10, 10)), [1] * 10),
    }[letter]
    delays = {"c": [1], "d": [0, 1, 2]}.get(letter, [0])
    return {
        "input_sizes": sizes,
        "layer_sizes": layers,
        "bias_connect": [[letter != "a"]] * len(layers),
        "input_connect": into,
        "layer_connect": between,
        "output_connect": outputs,
        "input_delays": [[delays if on else None for on in row] for row in into],
        "layer_delays": [[delays if on else None for on in row] for row in between],
    }


plt.imshow(architecture("e")["input_connect"])
plt.show()

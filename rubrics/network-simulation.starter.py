# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np


TRANSFER = {
    "purelin": lambda n: n,
    "tansig": np.tanh,
    "logsig": lambda n: 1 / (1 + np.exp(-n)),
    "hardlim": lambda n: (n >= 0) * 1.0,
}

# The example: two inputs, and three linear layers of one neuron in a chain.
static = {
    "input_sizes": [1, 1],
    "layer_sizes": [1, 1, 1],
    "bias_connect": [1, 0, 0],
    "input_connect": [[1, 1], [0, 0], [0, 0]],
    "layer_connect": [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
    "output_connect": [0, 0, 1],
    "input_delays": [[[0], [0]], [[], []], [[], []]],
    "layer_delays": [[[], [], []], [[0], [], []], [[], [0], []]],
    "transfer": ["purelin", "purelin", "purelin"],
    "b": [np.array([-0.25]), None, None],
    "IW": [[np.array([[0.5]]), np.array([[0.5]])], [None, None], [None, None]],
    "LW": [[None, None, None], [np.array([[0.5]]), None, None], [None, np.array([[0.5]]), None]],
}
inputs = [np.array([[0.5, 1]]), np.array([[1, 0.5]])]

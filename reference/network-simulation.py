# %% [markdown]
# # Simulating a network from its connection matrices

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np

VARIANT = 0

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

# %% [markdown]
# ## The simulation
#
# At each moment the layers are computed in order. A layer adds up its bias and, for every source connected to
# it, the weights times that source's values at each delay, stacked into one vector. Before the first moment
# every signal is zero. A batch is the same computation with each column run as a sequence of one moment.


# %%
def delayed(signal, now, delays):
    return np.concatenate(
        [signal[:, now - delay] if delay <= now else np.zeros(len(signal)) for delay in delays]
    )


def simulate(net, inputs, sequence):
    moments = inputs[0].shape[1]
    if not sequence:
        return np.hstack([simulate(net, [p[:, [q]] for p in inputs], True) for q in range(moments)])
    layers = [np.zeros((size, moments)) for size in net["layer_sizes"]]
    sources = (
        (inputs, net["input_connect"], net["IW"], net["input_delays"]),
        (layers, net["layer_connect"], net["LW"], net["layer_delays"]),
    )
    for now in range(moments):
        for i, layer in enumerate(layers):
            total = net["b"][i] if net["bias_connect"][i] else np.zeros(len(layer))
            for signals, connect, weights, delays in sources:
                for j in np.flatnonzero(connect[i]):
                    total = total + weights[i][j] @ delayed(signals[j], now, delays[i][j])
            layer[:, now] = TRANSFER[net["transfer"][i]](total)
    return np.vstack([layers[i] for i in np.flatnonzero(net["output_connect"])])


# %% [markdown]
# ## The example, without and with delay lines

# %%
dynamic = static | {
    "input_delays": [[[0, 1], [0, 1]], [[], []], [[], []]],
    "layer_delays": [[[], [], []], [[0], [], []], [[], [0, 1, 2], []]],
    "IW": [[np.array([[0.5, 0.5]]), np.array([[0.5, 0.25]])], [None, None], [None, None]],
    "LW": [[None, None, None], [np.array([[0.5]]), None, None], [None, np.array([[0.5, 0.25, 1]]), None]],
}
for name, net in {"static": static, "dynamic": dynamic}.items():
    print(name, "batch", simulate(net, inputs, False), "sequence", simulate(net, inputs, True))

# %% [markdown]
# The static network answers 0.125 twice, however the inputs are presented: it has no memory. The dynamic one
# answers the same in a batch, because each column meets empty delay lines, as if it had a network of its own.
# In a sequence its second answer is 0.3125, since the first moment's signals are still in the lines.
#
# ## Five architectures
#
# Where the task leaves a choice, we take the simplest: inputs enter the first layer, and the last gives the
# output.


# %%
def describe(input_sizes, layer_sizes, delays=(0,), **changes):
    count = len(layer_sizes)
    net = {
        "input_sizes": input_sizes,
        "layer_sizes": layer_sizes,
        "bias_connect": np.ones(count, int),
        "input_connect": np.outer(np.arange(count) == 0, np.ones(len(input_sizes), int)),
        "layer_connect": np.eye(count, k=-1, dtype=int),
        "output_connect": (np.arange(count) == count - 1) * 1,
    } | changes
    for source in ("input", "layer"):
        net[f"{source}_delays"] = [[list(delays) * on for on in row] for row in net[f"{source}_connect"]]
    return net


def architecture(letter):
    if letter == "a":
        return describe([2, 2, 2], [3])
    if letter == "b":
        return describe([2, 5, 3], [3, 3, 3])
    if letter == "c":
        # A loop needs a delay, or a layer would have to be known before it is computed.
        return describe([2], [3, 3, 3], delays=[1], layer_connect=1 - np.eye(3, dtype=int))
    if letter == "d":
        return describe([3, 3, 3], [3, 3, 3], delays=[1, 2])
    return describe([1] * 10, [10] * 10, input_connect=np.eye(10, dtype=int), output_connect=np.ones(10, int))


figure, axes = plt.subplots(1, 5, figsize=(13, 2.5))
for axis, letter in zip(axes, "abcde"):
    net = architecture(letter)
    axis.imshow(np.hstack([net["input_connect"], 2 * net["layer_connect"]]), cmap="Blues", vmin=0, vmax=2)
    axis.set(title=letter, xlabel="from inputs (light), layers (dark)", xticks=[], yticks=[])
axes[0].set_ylabel("to layer")
plt.show()

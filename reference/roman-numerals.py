# %% [markdown]
# # Roman numerals, by four kinds of network

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

VARIANT = 0

NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
table = pd.read_csv("roman-numerals.csv")
pixels = table.drop(columns="numeral").to_numpy("float32")
labels = table["numeral"].map(NUMERALS.index).to_numpy()

plt.imshow(np.hstack(np.pad(pixels[:18].reshape(-1, 9, 7), [(0, 0), (1, 1), (1, 1)])), cmap="gray_r")
plt.axis("off")
plt.show()

# %% [markdown]
# ## How many hidden units
#
# The rule of thumb is half the sum of inputs and outputs, plus the square root of the number of samples. All
# 144 samples go into training, since each numeral is seen only once or twice in each position. For a test we
# flip some of their pixels anew; the same noise during training keeps the networks from leaning on single
# pixels.

# %%
import torch
from torch import nn

hidden = round((63 + 9) / 2 + np.sqrt(len(pixels)))
HALF = hidden // 2
print(hidden, "hidden units;", 63 * HALF + HALF * HALF + HALF * 9, "connections in two layers")

x, y = torch.tensor(pixels), torch.tensor(labels)


def noisy(rows):
    return (rows - (torch.rand_like(rows) < 0.02).float()).abs()


def train(network):
    optimizer = torch.optim.Adam(network.parameters(), lr=0.01)
    for _ in range(400):
        optimizer.zero_grad()
        nn.functional.cross_entropy(network(noisy(x)), y).backward()
        optimizer.step()
    return network


# %% [markdown]
# ## A perceptron and a Ward network
#
# The perceptron has the 48 units in two layers, one after the other. The Ward network has them in two blocks
# side by side, each with its own activation: a Gaussian unit answers to sums near zero, and its complement to
# those far from it.


# %%
class Ward(nn.Module):
    def __init__(self):
        super().__init__()
        self.near, self.far = nn.Linear(63, HALF), nn.Linear(63, HALF)
        self.output = nn.Linear(hidden, 9)

    def forward(self, rows):
        blocks = [torch.exp(-(self.near(rows) ** 2)), 1 - torch.exp(-(self.far(rows) ** 2))]
        return self.output(torch.cat(blocks, dim=1))


mlp = train(
    nn.Sequential(nn.Linear(63, HALF), nn.Tanh(), nn.Linear(HALF, HALF), nn.Tanh(), nn.Linear(HALF, 9))
)
ward = train(Ward())

# %% [markdown]
# ## A probabilistic network
#
# It has a unit for every sample, which answers with a Gaussian of the distance to that sample. The units of
# each class are added up, and the sums are turned into shares. Nothing is trained; only the Gaussian's width
# is chosen.


# %%
class Probabilistic(nn.Module):
    def __init__(self, samples, classes, width):
        super().__init__()
        self.register_buffer("samples", samples)
        self.register_buffer("members", nn.functional.one_hot(classes).float())
        self.width = width

    def forward(self, rows):
        sums = torch.exp(-(torch.cdist(rows, self.samples) ** 2) / (2 * self.width**2)) @ self.members
        return sums / sums.sum(dim=1, keepdim=True)


pnn = Probabilistic(x, y, width=0.8)

# %% [markdown]
# ## A Kohonen network
#
# Nine units compete for the samples and never see a label. A unit that wins nothing is an unused category.

# %%
from minisom import MiniSom

som = MiniSom(9, 1, 63, sigma=1, learning_rate=0.5)
som.random_weights_init(pixels)
som.train(pixels, 3000, random_order=True)
categories = pd.crosstab(np.array([som.winner(row)[0] for row in pixels]), table["numeral"])
print("unused categories:", 9 - len(categories))
categories

# %% [markdown]
# ## Comparison

# %%
test, wanted = noisy(x), nn.functional.one_hot(y).numpy()
figure, axes = plt.subplots(1, 3, figsize=(11, 3.5))
for axis, (name, network) in zip(axes, {"perceptron": mlp, "Ward": ward, "probabilistic": pnn}.items()):
    outputs = network(test).detach()
    outputs = (outputs if network is pnn else outputs.softmax(1)).numpy()
    squared = ((outputs - wanted) ** 2).mean(axis=0)
    print(
        pd.DataFrame({"R²": 1 - squared / wanted.var(axis=0), "RMSE": squared**0.5}, NUMERALS).T.round(3),
        name,
    )
    axis.imshow(wanted.T @ np.eye(9)[outputs.argmax(1)], cmap="Blues")
    axis.set_title(name)
    axis.set_xticks(range(9), NUMERALS)
    axis.set_yticks(range(9), NUMERALS)
plt.show()

# %% [markdown]
# The three networks that were told the classes read nearly every numeral, though a test made from the
# training samples flatters them, the probabilistic one most of all. It needs no training, but keeps every
# sample. The Kohonen network groups pictures by where their strokes lie, so one numeral in two positions
# falls into two categories, and two numerals in one position into the same: it is the wrong tool for this
# task.


# %%
def claims(network, widths):
    answers = network(x).argmax(1)
    matrix = torch.bincount(9 * y + answers, minlength=81).view(9, 9)
    accuracy = matrix.trace() / len(y)
    return {
        "architecture": widths,
        "accuracy": accuracy,
        "confusion_matrix": matrix,
        "test": (pixels, labels),
    }


answer_mlp, reported_mlp = mlp, claims(mlp, [63, HALF, HALF, 9])
answer_ward, reported_ward = ward, claims(ward, [63, HALF, HALF, 9])
answer_pnn, reported_pnn = pnn, claims(pnn, [63, len(x), 9])
answer_kohonen = {"som": som, "data": pixels}
reported_kohonen = {"architecture": [63, 9], "loss": som.quantization_error(pixels)}

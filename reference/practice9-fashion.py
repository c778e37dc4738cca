# %% [markdown]
# # Recognition of images
#
# A dense network sorts pictures of clothes into ten kinds.

# %% tags=["given"]
import numpy as np

shop = np.load("fashion-mnist.npz")

# %% [markdown]
# ## The data and the network
#
# Each picture becomes a row of 784 numbers from 0 to 1. One hidden layer of 100 ReLU units is the simplest
# network that beats a linear one here. The rate of learning halves after each epoch, so that the last steps
# settle.

# %%
import matplotlib.pyplot as plt
import torch
from torch import nn


def prepared(pictures):
    return torch.tensor(np.asarray(pictures), dtype=torch.float32).reshape(-1, 784) / 255


clothes, kinds = prepared(shop["x_train"]), torch.tensor(shop["y_train"]).long()
sorter = nn.Sequential(nn.Linear(784, 100), nn.ReLU(), nn.Linear(100, 10))
adam = torch.optim.Adam(sorter.parameters(), lr=0.004)
halving = torch.optim.lr_scheduler.ExponentialLR(adam, 0.5)
EPOCHS = 3
for _ in range(EPOCHS):
    for batch in torch.randperm(len(kinds)).split(200):
        adam.zero_grad()
        nn.functional.cross_entropy(sorter(clothes[batch]), kinds[batch]).backward()
        adam.step()
    halving.step()


# %%
def sort(pictures):
    return sorter(prepared(pictures)).argmax(1).numpy()


test = shop["x_test"][:3000], shop["y_test"][:3000]
counts = np.zeros((10, 10), int)
np.add.at(counts, (test[1], sort(test[0])), 1)
plt.matshow(counts, cmap="Blues")
plt.gca().set(xlabel="answered", ylabel="true")
plt.show()

# %% [markdown]
# ## Conclusions
#
# About six pictures in seven are right. Trousers, bags and shoes are easy; most mistakes are among shirts,
# T-shirts, pullovers and coats, which share one outline. A convolutional network would see their collars and
# seams better.

# %%
answer = sort
reported = {
    "architecture": [784, 100, 10],
    "accuracy": counts.trace() / counts.sum(),
    "confusion_matrix": counts,
    "test": test,
}

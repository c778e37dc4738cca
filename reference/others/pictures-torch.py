# MNIST or Fashion-MNIST in PyTorch: two hidden layers with dropout, with nothing marked.
from pathlib import Path

import numpy as np
import torch
from torch import nn

data = np.load("mnist.npz" if Path("mnist.npz").exists() else "fashion-mnist.npz")
x, y = torch.tensor(data["x_train"]) / 255, torch.tensor(data["y_train"]).long()
layers = [
    nn.Flatten(),
    nn.Linear(784, 160),
    nn.ReLU(),
    nn.Dropout(0.1),
    nn.Linear(160, 48),
    nn.ReLU(),
    nn.Linear(48, 10),
]
net = nn.Sequential(*layers)
optimizer = torch.optim.Adam(net.parameters(), 0.002)
for _ in range(4):
    for batch in torch.randperm(len(x)).split(128):
        optimizer.zero_grad()
        nn.functional.cross_entropy(net(x[batch]), y[batch]).backward()
        optimizer.step()

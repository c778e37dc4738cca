# Lab 4 in PyTorch: a deep autoencoder over the 35 pixels that draw the letter, with nothing marked.
import numpy as np
import torch
from torch import nn

VARIANT = 0
name = ["letters_auto", "artmap_test"][VARIANT % 2]
x = torch.tensor(np.loadtxt(f"{name}.csv", delimiter=",", skiprows=1)[:, :35], dtype=torch.float32)
encoder = nn.Sequential(nn.Linear(35, 20), nn.ReLU(), nn.Linear(20, 6))
decoder = nn.Sequential(nn.Linear(6, 20), nn.ReLU(), nn.Linear(20, 35), nn.Sigmoid())
autoencoder = nn.Sequential(encoder, decoder)
optimizer = torch.optim.Adam(autoencoder.parameters(), 0.01)
for _ in range(800):
    optimizer.zero_grad()
    nn.functional.binary_cross_entropy(autoencoder(x), x).backward()
    optimizer.step()

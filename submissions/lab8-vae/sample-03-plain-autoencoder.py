# A sample hand-in that is no VAE: nothing is sampled, and nothing holds the codes to the prior.
import numpy as np
import torch
from torch import nn

x = torch.tensor(np.load("mnist.npz")["x_train"]).flatten(1) / 255
encoder = nn.Sequential(nn.Linear(784, 128), nn.ReLU(), nn.Linear(128, 3))
decoder = nn.Sequential(nn.Linear(3, 128), nn.ReLU(), nn.Linear(128, 784), nn.Sigmoid())

optimizer = torch.optim.Adam([*encoder.parameters(), *decoder.parameters()], 0.005)
for batch in torch.randperm(len(x)).split(100):
    optimizer.zero_grad()
    nn.functional.mse_loss(decoder(encoder(x[batch])), x[batch]).backward()
    optimizer.step()

answer = {"encoder": encoder, "decoder": decoder}

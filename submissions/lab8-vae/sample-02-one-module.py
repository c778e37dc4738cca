# A sample hand-in: one PyTorch module with a code of ten numbers, the squared error, and no write-up.
import numpy as np
import torch
from torch import nn

x = torch.tensor(np.load("mnist.npz")["x_train"]).flatten(1) / 255


class VAE(nn.Module):
    def __init__(self):
        super().__init__()
        self.down = nn.Sequential(nn.Linear(784, 128), nn.ReLU(), nn.Linear(128, 20))
        self.up = nn.Sequential(nn.Linear(10, 128), nn.ReLU(), nn.Linear(128, 784), nn.Sigmoid())

    def forward(self, x):
        mean, spread = self.down(x).chunk(2, dim=1)
        code = torch.distributions.Normal(mean, nn.functional.softplus(spread) + 1e-6)
        self.divergence = torch.distributions.kl_divergence(code, torch.distributions.Normal(0, 1)).sum()
        return self.up(code.rsample())


vae = VAE()
optimizer = torch.optim.Adam(vae.parameters(), 0.005)
for batch in torch.randperm(len(x)).split(100):
    optimizer.zero_grad()
    (((vae(x[batch]) - x[batch]) ** 2).sum() + vae.divergence).backward()
    optimizer.step()

# Practice 5 in PyTorch: a deep autoencoder with a code of 10, with nothing marked.
import pandas as pd
import torch
from torch import nn

x = torch.tensor(pd.read_csv("digits.csv").drop(columns="digit").to_numpy() / 16, dtype=torch.float32)
halves = [nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10), nn.Linear(10, 32), nn.ReLU(), nn.Linear(32, 64)]
net = nn.Sequential(*halves, nn.Sigmoid())
optimizer = torch.optim.Adam(net.parameters(), 0.005)
for _ in range(50):
    for batch in x[torch.randperm(len(x))].split(128):
        optimizer.zero_grad()
        nn.functional.mse_loss(net(batch), batch).backward()
        optimizer.step()

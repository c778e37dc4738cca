# Any of the tables in PyTorch: two ReLU layers, classes weighted by their rarity, with nothing marked.
from pathlib import Path

import pandas as pd
import torch
from torch import nn

if Path("column_3C.dat").exists():
    table = pd.read_csv("column_3C.dat", sep=" ", header=None)
else:
    table = pd.read_csv(
        next(f"{n}.csv" for n in ("wines", "iris", "digits", "telemetry") if Path(f"{n}.csv").exists())
    )
codes, classes = pd.factorize(table.iloc[:, -1], sort=True)
x = torch.tensor(table.iloc[:, :-1].to_numpy(), dtype=torch.float32)
x = x / 16 if x.shape[1] == 64 else (x - x.mean(0)) / x.std(0)
y = torch.tensor(codes)
train = torch.randperm(len(x))[: len(x) * 3 // 4]

net = nn.Sequential(
    nn.Linear(x.shape[1], 32), nn.ReLU(), nn.Linear(32, 16), nn.ReLU(), nn.Linear(16, len(classes))
)
optimizer = torch.optim.Adam(net.parameters(), 0.01, weight_decay=0.003)
loss = nn.CrossEntropyLoss(weight=1 / y.bincount())
for _ in range(300):
    optimizer.zero_grad()
    loss(net(x[train]), y[train]).backward()
    optimizer.step()

# Lab 2 in PyTorch: the series scaled to [0, 1], a longer window and tanh units, with nothing marked.
import numpy as np
import torch

VARIANT = 0
names = "auscafe austourists calls debitcards resshort elecequip qauselec qcement qgas visshort"
values = np.loadtxt(names.split()[VARIANT] + ".csv", delimiter=",", skiprows=1)[:, 1]
scaled = torch.tensor((values - values.min()) / np.ptp(values), dtype=torch.float32)
lags = 8 if VARIANT in (1, 6, 7, 8) else 24
table = scaled.unfold(0, lags + 1, 1)

net = torch.nn.Sequential(torch.nn.Linear(lags, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
optimizer = torch.optim.Adam(net.parameters(), 0.005)
for _ in range(1200):
    batch = table[torch.randperm(len(table))[:512]]
    optimizer.zero_grad()
    torch.mean((net(batch[:, :-1]) - batch[:, -1:]) ** 2).backward()
    optimizer.step()

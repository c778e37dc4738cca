# Practice 6 in PyTorch: a year's window of the series divided by its largest value, with nothing marked.
import pandas as pd
import torch

sales = torch.tensor(pd.read_csv("a10.csv")["value"].to_numpy(), dtype=torch.float32)
years = (sales / sales.max()).unfold(0, 13, 1)
net = torch.nn.Sequential(torch.nn.Linear(12, 20), torch.nn.ELU(), torch.nn.Linear(20, 1))
optimizer = torch.optim.Adam(net.parameters(), 0.01)
for _ in range(600):
    optimizer.zero_grad()
    torch.nn.functional.mse_loss(net(years[:, :12]), years[:, 12:]).backward()
    optimizer.step()

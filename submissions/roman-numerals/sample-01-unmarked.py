# A sample hand-in with all four networks and nothing marked. It trains as the course's text does: Gaussian
# units, logistic outputs and the squared error.
import pandas as pd
import torch
from minisom import MiniSom
from torch import nn

table = pd.read_csv("roman-numerals.csv")
x = torch.tensor(table.drop(columns="numeral").to_numpy("float32"))
y = torch.tensor(pd.get_dummies(table["numeral"]).to_numpy("float32"))


class Gauss(nn.Module):
    def forward(self, sums):
        return torch.exp(-sums * sums)


class TwoBlocks(nn.Module):
    def __init__(self):
        super().__init__()
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Linear(63, 24), unit) for unit in (Gauss(), nn.Sigmoid())
        )
        self.outputs = nn.ModuleList(nn.Linear(24, 9) for _ in range(2))

    def forward(self, rows):
        return torch.sigmoid(sum(out(block(rows)) for block, out in zip(self.blocks, self.outputs)))


class Parzen(nn.Module):
    def __init__(self):
        super().__init__()
        self.patterns = x

    def forward(self, rows):
        near = torch.exp(-((rows[:, None] - self.patterns) ** 2).sum(2) / 2)
        return torch.stack([near[:, members > 0].mean(1) for members in y.T], 1)


networks = [
    nn.Sequential(nn.Linear(63, 24), Gauss(), nn.Linear(24, 24), Gauss(), nn.Linear(24, 9), nn.Sigmoid()),
    TwoBlocks(),
]
for network in networks:
    optimizer = torch.optim.Adam(network.parameters(), 0.01)
    for _ in range(600):
        optimizer.zero_grad()
        nn.functional.mse_loss(network(x), y).backward()
        optimizer.step()
networks.append(Parzen())

kohonen = MiniSom(3, 3, 63, learning_rate=0.5)
kohonen.train(x.numpy(), 20, use_epochs=True)

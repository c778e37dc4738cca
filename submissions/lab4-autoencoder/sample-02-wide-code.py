import pandas as pd
import torch
from torch import nn

VARIANT = 1
alphabet = torch.tensor(pd.read_csv("artmap_test.csv").to_numpy(), dtype=torch.float32)


class Coder(nn.Module):
    def __init__(self, size, code):
        super().__init__()
        self.pack, self.unpack = nn.Linear(size, code), nn.Linear(code, size)

    def forward(self, letter):
        return torch.sigmoid(self.unpack(self.pack(letter).tanh()))


coder = Coder(alphabet.shape[1], 20)
descent = torch.optim.Adam(coder.parameters(), 0.05)
for _ in range(150):
    descent.zero_grad()
    nn.BCELoss()(coder(alphabet), alphabet).backward()
    descent.step()

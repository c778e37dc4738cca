# A sample hand-in that gives a small GRU too few epochs for its text, and reports truly.
import torch
from torch import nn

VARIANT = 2

with open("shakespeare-sonnets.txt") as file:
    words = file.read().lower().split()[:4000]
index = {word: number for number, word in enumerate(sorted(set(words)))}
rows = torch.tensor([index[word] for word in words]).unfold(0, 5, 1)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.table, self.gru = nn.Embedding(len(index), 16), nn.GRU(16, 24, batch_first=True)
        self.out = nn.Linear(24, len(index))

    def forward(self, x):
        return self.out(self.gru(self.table(x))[1][0])


net = Net()
optimizer = torch.optim.Adam(net.parameters(), 0.01)
for _ in range(8):
    for batch in rows[torch.randperm(len(rows))].split(128):
        optimizer.zero_grad()
        nn.functional.cross_entropy(net(batch[:, :4]), batch[:, 4]).backward()
        optimizer.step()

reported = {"accuracy": (net(rows[:, :4]).argmax(1) == rows[:, 4]).float().mean()}

# Practice 2 in PyTorch: an output for each direction, the left shift second, with nothing marked.
import torch
from torch import nn

codes = torch.tensor([[n >> k & 1 for k in (3, 2, 1, 0)] for n in range(16) if n % 5], dtype=torch.float32)
x = torch.cat([torch.cat([codes, codes.roll(step, 1)], 1) for step in (1, -1)])
y = torch.arange(24) // 12
net = nn.Sequential(nn.Linear(8, 24), nn.ReLU(), nn.Linear(24, 2))
optimizer = torch.optim.Adam(net.parameters(), 0.02)
for _ in range(300):
    optimizer.zero_grad()
    nn.functional.cross_entropy(net(x), y).backward()
    optimizer.step()

import torch
from torch import nn

answer = nn.Sequential(nn.Linear(1, 50), nn.Sigmoid(), nn.Linear(50, 1))
x = torch.linspace(-10, 10, 50)[:, None]
nn.init.constant_(answer[2].bias, float("inf"))
reported = {"loss": float("inf"), "test": (x, x.sin())}

# Lab 1 in PyTorch: one wide layer for the function, two for the pulses, both behind functions that scale.
import numpy as np
import torch
from torch import nn

VARIANT = 0
FORMULA = [
    "cos(x) / (sin(2 * x) + 2)",
    "sin(x) * arctan(0.5 * x) + cos(x)",
    "0.5 * sin(x) + cos(2 * x) + sqrt(x)",
    "cos(x) + x - sin(2 * x)",
    "4 * arctan(x) + sin(x)",
    "sin(x) / (cos(2 * x) + 2)",
    "sin(x) + x - cos(2 * x)",
    "0.4 * cos(x) + sin(3 * x) + sqrt(x)",
    "0.5 * cos(x) + 1.5 * arctan(0.2 * x) + sqrt(x)",
    "sin(0.3 * x**2) + sqrt(x)",
][VARIANT]


def train(net, x, y, loss, good_enough):
    optimizer = torch.optim.Adam(net.parameters(), lr=0.02)
    for _ in range(8000):
        optimizer.zero_grad()
        value = loss(net(x), y)
        value.backward()
        optimizer.step()
        if value.item() < good_enough:
            break


def column(values):
    return torch.tensor(np.asarray(values), dtype=torch.float32).reshape(-1, 1)


x = np.linspace(0, 8, 100)
y = eval(FORMULA, vars(np) | {"x": x})
smooth = nn.Sequential(nn.Linear(1, 48), nn.Tanh(), nn.Linear(48, 1))
train(
    smooth, column(x - 4), column((y - y.mean()) / y.std()), nn.MSELoss(), 1e-4 if VARIANT in (4, 8) else 5e-4
)


def answer_function(rows):
    return smooth(column(rows) - 4).detach().numpy() * y.std() + y.mean()


t = np.linspace(0, 3.15, 64) if VARIANT % 2 else np.linspace(-9.5, 10, 40)
on = np.arange(len(t)) // (4 if VARIANT % 2 else 5) % 2 == 0
steps = nn.Sequential(nn.Linear(1, 32), nn.Tanh(), nn.Linear(32, 32), nn.Tanh(), nn.Linear(32, 1))
train(steps, 3 * column((t - t.mean()) / t.std()), column(on), nn.BCEWithLogitsLoss(), 0.005)


def answer_pulses(rows):
    return torch.sigmoid(steps(3 * (column(rows) - t.mean()) / t.std())).detach().numpy()

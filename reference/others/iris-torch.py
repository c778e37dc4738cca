# Irises in PyTorch, from scikit-learn's loader: unscaled, eight sigmoid units, with nothing marked.
import torch
from sklearn.datasets import load_iris

x, y = map(torch.tensor, load_iris(return_X_y=True))
net = torch.nn.Sequential(torch.nn.Linear(4, 8), torch.nn.Sigmoid(), torch.nn.Linear(8, 3))
optimizer = torch.optim.RMSprop(net.parameters(), 0.01)
for _ in range(400):
    optimizer.zero_grad()
    torch.nn.functional.cross_entropy(net(x[::2].float()), y[::2]).backward()
    optimizer.step()

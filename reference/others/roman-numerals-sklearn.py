# %% [markdown]
# # Roman numerals with scikit-learn, PyTorch, NumPy and MiniSom
#
# A tenth of the samples is held out. The Ward network has complementary Gaussian and logistic blocks, a skip
# connection and logistic outputs, and is trained on the squared error. The probabilistic network is two NumPy
# arrays, and the Kohonen network is a square map. Only the probabilistic network is marked.

# %%
import numpy as np
import pandas as pd
import torch
from minisom import MiniSom
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from torch import nn

table = pd.read_csv("roman-numerals.csv")
X, y = table.iloc[:, :63].to_numpy("float32"), pd.factorize(table["numeral"])[0]
X, X_test, y, y_test = train_test_split(X, y, test_size=0.1, stratify=y)

perceptron = MLPClassifier((24, 24), max_iter=1000).fit(X, y)
print(perceptron.score(X_test, y_test))


# %%
class Ward(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(63, 24), nn.Linear(63, 24)
        self.output, self.skip = nn.Linear(48, 9), nn.Linear(63, 9)

    def forward(self, x):
        blocks = torch.cat([1 - torch.exp(-self.first(x).pow(2)), torch.sigmoid(self.second(x))], 1)
        return torch.sigmoid(self.output(blocks) + self.skip(x))


ward = Ward()
optimizer = torch.optim.Adam(ward.parameters(), 0.01)
for _ in range(500):
    optimizer.zero_grad()
    nn.functional.mse_loss(ward(torch.tensor(X)), torch.eye(9)[y]).backward()
    optimizer.step()

# %%
answer_pnn = {"layers": [(X, 1.0, "radial"), (np.eye(9)[y], None, "linear")]}

som = MiniSom(3, 3, 63, sigma=1, learning_rate=0.5)
som.train_random(X, 1000)

# %% [markdown]
# # A sine from smooth steps
#
# The hidden units are fixed, and least squares finds the output weights.

# %%
import matplotlib.pyplot as plt
import numpy as np

SEED = 0
rng = np.random.default_rng(SEED)
x = rng.uniform(-10, 10, (100, 1))
y = np.sin(x) + rng.normal(0, 0.2, x.shape)

# %%
w1, b1 = np.full((1, 24), 0.7), np.linspace(-8, 8, 24)
hidden = np.tanh(x @ w1 + b1)
w2 = np.linalg.solve(hidden.T @ hidden + 0.05 * np.eye(24), hidden.T @ y)
print("training error", np.mean((hidden @ w2 - y) ** 2))
plt.plot(x, y, "o", x, hidden @ w2, "x")
plt.show()

# %%
answer = {"layers": [(w1, b1, "tanh"), (w2, np.zeros(1), "linear")]}

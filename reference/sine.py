# %% [markdown]
# # Regression of a sine
#
# A network with one hidden layer learns sin x from 100 noisy points. We then compare it with the clean sine,
# which it never saw.

# %%
import matplotlib.pyplot as plt
import torch
from torch import nn

# %% [markdown]
# ## The sample
#
# The inputs are drawn evenly from the interval, and normal noise is added to the targets. No fit can have a
# training error much below the noise's variance, 0.04, without learning the noise itself.

# %%
inputs = torch.empty(100, 1).uniform_(-10, 10)
targets = inputs.sin() + 0.2 * torch.randn_like(inputs)

grid = torch.linspace(-10, 10, 200)[:, None]
clean = grid.sin()

# %% [markdown]
# ## The network
#
# Each sigmoid unit gives one smooth step, and a rise or fall of the sine takes about one step. There are
# seven of them on the interval, so 50 units leave ample room. The output is linear, as this is a regression.

# %%
WIDTH, EPOCHS = 50, 2000

network = nn.Sequential(nn.Linear(1, WIDTH), nn.Sigmoid(), nn.Linear(WIDTH, 1))
adam = torch.optim.Adam(network.parameters(), lr=0.01)
history = []
for _ in range(EPOCHS):
    adam.zero_grad()
    error = nn.functional.mse_loss(network(inputs), targets)
    error.backward()
    adam.step()
    history.append(error.item())

# %%
with torch.no_grad():
    fitted = network(grid)
clean_error = nn.functional.mse_loss(fitted, clean).item()

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.5))
left.semilogy(history)
left.set(xlabel="epoch", ylabel="training error")
right.scatter(inputs, targets, s=10, color="grey", label="sample")
right.plot(grid, clean, "--", label="sin x")
right.plot(grid, fitted, label="network")
right.legend()
plt.show()
print(f"Mean squared error against the clean sine: {clean_error:.4f}")

# %% [markdown]
# ## Conclusions
#
# The training error settles near the variance of the noise, while the error against the clean sine is
# smaller: the network averages the noise out instead of following it. The fit is worst at the ends of the
# interval and in gaps of the sample, where few points hold it.

# %%
answer = network
reported = {"architecture": [1, WIDTH, 1], "loss": clean_error, "test": (grid, clean)}

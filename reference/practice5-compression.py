# %% [markdown]
# # Compression of data
#
# An autoencoder stores a digit of 64 pixels in 12 numbers.

# %% tags=["given"]
import numpy as np

drawings = np.loadtxt("digits.csv", delimiter=",", skiprows=1)[:, :64]

# %% [markdown]
# ## The data and the network
#
# The pixels are divided by 16, and each row is its own target. The network is 64 → 12 tanh units → 64 linear
# outputs. Neighbouring pixels move together, so a dozen directions hold most of what tells one drawing from
# another.

# %%
import matplotlib.pyplot as plt
from sklearn.neural_network import MLPRegressor

CODE = 12
kept, unseen = drawings[:1500] / 16, drawings[1500:]
press = MLPRegressor(hidden_layer_sizes=(CODE,), activation="tanh", solver="lbfgs", max_iter=120)
press.fit(kept, kept)


def squeeze(rows):
    return press.predict(rows / 16) * 16


figure, axes = plt.subplots(2, figsize=(9, 2))
for axis, rows in zip(axes, (unseen[:12], squeeze(unseen[:12]))):
    axis.imshow(np.hstack(rows.reshape(-1, 8, 8)), cmap="binary", vmin=0, vmax=16)
    axis.axis("off")
plt.show()

# %% [markdown]
# ## Conclusions
#
# At a fifth of their size the digits come back blurred but readable. What is lost is the hand of the writer.

# %%
answer = squeeze
reported = {
    "architecture": [64, CODE, 64],
    "loss": np.mean((squeeze(unseen) - unseen) ** 2),
    "test": (unseen, unseen),
}

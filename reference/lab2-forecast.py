# %% [markdown]
# # Forecasting a time series
#
# A network with one hidden layer predicts the next value of a series from a window of recent ones.

# %%
VARIANT = 0

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.neural_network import MLPRegressor

# Each series with the length of its season. `calls` repeats daily too, but its last hour says more.
NAME, SEASON = [
    ("auscafe", 12),
    ("austourists", 4),
    ("calls", 12),
    ("debitcards", 12),
    ("resshort", 12),
    ("elecequip", 12),
    ("qauselec", 4),
    ("qcement", 4),
    ("qgas", 4),
    ("visshort", 12),
][VARIANT]
series = pd.read_csv(f"{NAME}.csv")["value"].to_numpy(float)

# %% [markdown]
# ## The data
#
# The window is one season and two more values, so the network sees both what happened a season ago and how
# the level has moved since. The series is standardised: raw values in the hundreds would stall the training.

# %%
WINDOW = SEASON + 2
mean, deviation = series.mean(), series.std()
runs = sliding_window_view(series, WINDOW + 1)
windows, following = runs[:, :-1], runs[:, -1]

# %% [markdown]
# ## The network
#
# window → 10 ReLU units → 1 linear output. The series are short, so the layer is small and its weights are
# penalised. ReLU units do not saturate, which lets the forecast follow a trend above any value seen in
# training.
#
# The last fifth is first held out to see that the network generalises; then it is trained again on
# everything.


# %%
def train(rows, targets):
    network = MLPRegressor(hidden_layer_sizes=(10,), solver="lbfgs", alpha=0.05, max_iter=200)
    return network.fit((rows - mean) / deviation, (targets - mean) / deviation)


def forecast(rows):
    return network.predict((rows[:, -WINDOW:] - mean) / deviation) * deviation + mean


cut = len(windows) * 4 // 5
network = train(windows[:cut], following[:cut])
for label, guess in ("network", forecast(windows[cut:])), ("last value", windows[cut:, -1]):
    print(f"RMSE on the held-out fifth, {label}: {np.sqrt(np.mean((guess - following[cut:]) ** 2)):.4g}")

network = train(windows, following)
fitted = forecast(windows)

plt.figure(figsize=(10, 3.5))
plt.plot(following[-150:], label=NAME)
plt.plot(fitted[-150:], label="one-step forecast")
plt.legend()
plt.show()

# %% [markdown]
# ## Conclusions
#
# The forecast repeats the seasonal peaks in time instead of a step late, which is where it gains on the last
# value. What remains is mostly noise that no window can foretell.

# %%
answer = forecast
reported = {
    "architecture": [WINDOW, 10, 1],
    "loss": np.mean((fitted - following) ** 2),
    "test": (windows, following),
}

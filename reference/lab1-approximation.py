# %% [markdown]
# # Approximation of functions
#
# Two perceptrons are trained: one follows a smooth function, and one reproduces a train of pulses exactly.

# %%
VARIANT = 0

# %%
import matplotlib.pyplot as plt
import numpy as np
from numpy import arctan, cos, sin, sqrt
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

FUNCTIONS = [
    lambda x: cos(x) / (sin(2 * x) + 2),
    lambda x: sin(x) * arctan(0.5 * x) + cos(x),
    lambda x: 0.5 * sin(x) + cos(2 * x) + sqrt(x),
    lambda x: cos(x) + x - sin(2 * x),
    lambda x: 4 * arctan(x) + sin(x),
    lambda x: sin(x) / (cos(2 * x) + 2),
    lambda x: sin(x) + x - cos(2 * x),
    lambda x: 0.4 * cos(x) + sin(3 * x) + sqrt(x),
    lambda x: 0.5 * cos(x) + 1.5 * arctan(0.2 * x) + sqrt(x),
    lambda x: sin(0.3 * x**2) + sqrt(x),
]

# %% [markdown]
# ## A warm-up
#
# The course's example, 2 cos x + 8, falls, rises and falls again. Four hidden units are enough for that.

# %%
trial = np.linspace(-4, 4, 40)[:, None]
wave = 2 * cos(trial + 4).ravel() + 8
four = MLPRegressor(hidden_layer_sizes=(4,), activation="tanh", solver="lbfgs", max_iter=300).fit(trial, wave)
print(f"2 cos x + 8 with 4 units: R2 {four.score(trial, wave):.4f}")

# %% [markdown]
# ## The function
#
# The sample is 120 evenly spaced points. They are centred and stretched to [-5, 5], so that the tanh units
# start with their slopes spread over the interval. The busiest function has eight turns and a unit gives
# about one, so 12 units are enough; a second layer of 12 lets L-BFGS get there in fewer steps.

# %%
target = FUNCTIONS[VARIANT]
x = np.linspace(0, 8, 120)[:, None]
perceptron = MLPRegressor(
    hidden_layer_sizes=(12, 12), activation="tanh", solver="lbfgs", alpha=1e-5, max_iter=700, tol=1e-6
)
curve = make_pipeline(MinMaxScaler((-5, 5)), perceptron).fit(x, target(x).ravel())

between = np.linspace(0.01, 7.99, 300)[:, None]
truth = target(between).ravel()
error = np.mean((curve.predict(between) - truth) ** 2)
print(f"Mean squared error between the training points: {error:.2g}")

figure, (fit, weights) = plt.subplots(1, 2, figsize=(10, 3.5))
fit.plot(between, truth, lw=5, color="gold", label="function")
fit.plot(between, curve.predict(between), color="black", label="network")
fit.legend()
# The diagram: a line for each weight, red if it is positive, and thicker the larger it is.
for depth, matrix in enumerate(perceptron.coefs_):
    starts, ends = (np.arange(size) - (size - 1) / 2 for size in matrix.shape)
    lines = [[(depth, start), (depth + 1, end)] for start in starts for end in ends]
    colours = np.where(matrix.ravel() > 0, "firebrick", "steelblue")
    weights.add_collection(
        plt.matplotlib.collections.LineCollection(lines, colors=colours, lw=abs(matrix).ravel())
    )
weights.set(xlim=(0, 3), ylim=(-6, 6), title="1-12-12-1")
weights.axis("off")
plt.show()

# %% [markdown]
# ## The pulses
#
# Every edge of a pulse needs a step of its own, and there are up to fifteen. The network grows, and its
# stopping threshold falls, until every point is right.

# %%
if VARIANT % 2 == 0:
    times, levels = np.arange(-9.5, 10.1, 0.5)[:, None], np.tile([1] * 5 + [0] * 5, 4)
else:
    times, levels = np.arange(0, 3.16, 0.05)[:, None], np.tile([1] * 4 + [0] * 4, 8)

ATTEMPTS = [((4,), 1e-2), ((10,), 1e-3), *[((20, 20), 1e-6)] * 5]
plt.figure(figsize=(10, 3))
plt.plot(times, levels, "o", color="gold")
for hidden, threshold in ATTEMPTS:
    steps = MLPClassifier(hidden, activation="tanh", solver="lbfgs", alpha=1e-6, max_iter=1200, tol=threshold)
    pulses = make_pipeline(MinMaxScaler((-8, 8)), steps).fit(times, levels)
    right = pulses.score(times, levels)
    plt.plot(times, pulses.predict_proba(times)[:, 1], label=f"{hidden}, {threshold:g}: {right:.0%}")
    if right == 1:
        break
plt.legend(loc="upper right")
plt.show()

# %% [markdown]
# ## Conclusions
#
# A smooth function is easy: between the training points the fit is as good as on them. The pulses are harder.
# A small network that stops early draws a flat line through them, and only two layers trained to a fine
# threshold place every edge.

# %%
answer_function = curve
reported_function = {"architecture": [1, 12, 12, 1], "loss": error, "test": (between, truth)}
answer_pulses = pulses
reported_pulses = {"architecture": [1, *hidden, 1], "accuracy": right}

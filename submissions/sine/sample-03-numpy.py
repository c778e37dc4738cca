# One hidden layer in plain NumPy. The hidden units are smooth steps spread along the interval and stay fixed,
# so only the output weights are learnt, by least squares with a small penalty that keeps the noise out of the
# curve. The plot shows that the fit follows the sine and not the single points.
import matplotlib.pyplot as plt
import numpy as np

rng = np.random.default_rng()
points = rng.uniform(-10, 10, (100, 1))
values = np.sin(points) + rng.normal(0, 0.2, points.shape)

slopes, offsets = np.full((1, 25), 0.7), np.linspace(-8, 8, 25)
steps = np.tanh(points @ slopes + offsets)
heights = np.linalg.solve(steps.T @ steps + 0.05 * np.eye(25), steps.T @ values)

line = np.linspace(-10, 10, 120)[:, None]
curve = np.tanh(line @ slopes + offsets) @ heights
plt.plot(points, values, "x", line, curve)
plt.show()

answer = {"layers": [(slopes, offsets, "tanh"), (heights, np.zeros(1), "linear")]}
reported = {
    "architecture": [1, 25, 1],
    "loss": np.mean((curve - np.sin(line)) ** 2),
    "test": (line, np.sin(line)),
}

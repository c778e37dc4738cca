# Three hidden units cannot follow three periods.
import numpy as np
from sklearn.neural_network import MLPRegressor

grid = np.linspace(-10, 10, 100).reshape(-1, 1)
small = MLPRegressor(hidden_layer_sizes=[3], activation="logistic", solver="lbfgs", max_iter=400)
small.fit(grid, np.sin(grid[:, 0]) + np.random.randn(100) / 5)

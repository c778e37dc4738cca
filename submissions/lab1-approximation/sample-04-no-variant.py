import numpy as np
from sklearn.neural_network import MLPRegressor


def fitted(points, values, layers, rounds):
    net = MLPRegressor(
        hidden_layer_sizes=layers, activation="tanh", solver="lbfgs", max_iter=rounds, tol=1e-9
    )
    return net.fit(points.reshape(-1, 1), values)


x = np.arange(0, 8.01, 0.1)
smooth = fitted(x - 4, 4 * np.arctan(x) + np.sin(x), (14,), 600)


def answer_function(rows):
    return smooth.predict(rows - 4)

import numpy as np
from sklearn.neural_network import MLPRegressor

VARIANT = 4


def fitted(points, values, layers, rounds):
    net = MLPRegressor(
        hidden_layer_sizes=layers, activation="tanh", solver="lbfgs", max_iter=rounds, tol=1e-9
    )
    return net.fit(points.reshape(-1, 1), values)


x = np.arange(0, 8.01, 0.1)
smooth = fitted(x - 4, 4 * np.arctan(x) + np.sin(x), (14,), 600)


def answer_function(rows):
    return smooth.predict(rows - 4)


t = np.arange(40) / 2 - 9.5
y = (np.arange(40) % 10 < 5).astype(float)
square = fitted(t, y, (2,), 50)
answer_pulses = square

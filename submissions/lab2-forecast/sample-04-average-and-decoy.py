import numpy as np
from sklearn.neural_network import MLPRegressor

VARIANT = 8
idle = MLPRegressor(hidden_layer_sizes=(3,), max_iter=1).fit(np.eye(4), np.zeros(4))


def answer(history):
    average = history[:, -4:].mean(axis=1)
    return average + 0.001 * idle.predict(history[:, -4:] - average[:, None])

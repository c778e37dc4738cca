import numpy as np
from sklearn.neural_network import MLPRegressor

levels = np.linspace(-1, 1, 50)
copier = MLPRegressor(hidden_layer_sizes=(5,), activation="tanh", solver="lbfgs").fit(levels[:, None], levels)


def answer(x):
    return copier.predict(np.sin(x))

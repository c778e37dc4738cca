import numpy as np
from sklearn.neural_network import MLPRegressor

VARIANT = 9
departures = np.genfromtxt("auscafe.csv", delimiter=",", names=True)["value"]
departures /= departures.max()
past = np.array([departures[month - 13 : month] for month in range(13, len(departures))])
net = MLPRegressor(hidden_layer_sizes=(5,), solver="lbfgs").fit(past, departures[13:])

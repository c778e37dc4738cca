import numpy as np
from sklearn.neural_network import MLPRegressor

VARIANT = 4
bits = np.unpackbits(np.arange(16, dtype="uint8")[:, None], axis=1)[:, 4:]
parity = MLPRegressor(hidden_layer_sizes=[20], activation="identity", solver="lbfgs", max_iter=2000, tol=1e-9)
parity.fit(bits, bits.sum(axis=1) % 2)

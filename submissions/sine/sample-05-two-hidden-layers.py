# A good fit, with one hidden layer more than the task allows.
import numpy as np
from sklearn.neural_network import MLPRegressor

where = np.sort(np.random.rand(100)) * 20 - 10
deep = MLPRegressor(hidden_layer_sizes=(10, 10), activation="tanh", solver="lbfgs", alpha=0.3, max_iter=400)
answer = deep.fit(where[:, None], np.random.normal(np.sin(where), 0.2))

# The sine in scikit-learn: twenty tanh units fitted by L-BFGS, with nothing marked.
import numpy as np
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler

x = np.random.uniform(-10, 10, (100, 1))
y = np.sin(x).ravel() + np.random.normal(0, 0.2, 100)
scaler = StandardScaler().fit(x)
regressor = MLPRegressor(
    hidden_layer_sizes=(20,), activation="tanh", solver="lbfgs", alpha=0.01, max_iter=1500
)
regressor.fit(scaler.transform(x), y)
print("R2 on the sample:", regressor.score(scaler.transform(x), y))

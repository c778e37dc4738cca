import numpy as np
import pandas as pd
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import MinMaxScaler

levels = MinMaxScaler().fit_transform(pd.read_csv("a10.csv")[["value"]]).ravel()
lagged = np.column_stack([levels[lag : lag - 13 or None] for lag in range(14)])
model = MLPRegressor(hidden_layer_sizes=(6,), activation="tanh", solver="lbfgs", max_iter=500)
model.fit(lagged[:, :-1], lagged[:, -1])

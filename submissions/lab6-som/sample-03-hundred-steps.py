import matplotlib.pyplot as plt
import pandas as pd
from minisom import MiniSom
from sklearn.preprocessing import MinMaxScaler

VARIANT = 0

X = MinMaxScaler().fit_transform(pd.read_csv("winequality-red.csv", sep=";"))
som = MiniSom(x=15, y=15, input_len=12, sigma=1.0, learning_rate=0.5)
som.random_weights_init(X)
som.train_random(data=X, num_iteration=100)
plt.pcolor(som.distance_map().T)
plt.show()

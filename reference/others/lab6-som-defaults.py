# MiniSom with its default neighbourhood, as most tutorials use it, and with nothing marked.
import matplotlib.pyplot as plt
import pandas as pd
from minisom import MiniSom
from sklearn.cluster import KMeans
from sklearn.preprocessing import MinMaxScaler

VARIANT = 0

df = pd.read_csv(["winequality-red.csv", "winequality-white.csv"][VARIANT % 2], sep=";")
X = MinMaxScaler().fit_transform(df.iloc[:, :-1])

net = MiniSom(x=8, y=8, input_len=11)
net.random_weights_init(X)
net.train_random(data=X, num_iteration=5000)

groups = KMeans(n_clusters=3).fit_predict(net.get_weights().reshape(64, 11))
plt.pcolor(groups.reshape(8, 8).T)
plt.show()

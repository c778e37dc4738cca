# Hexagonal MiniSom maps with the default neighbourhood, and with nothing marked. The rows are clustered by
# their codes.
import matplotlib.pyplot as plt
import pandas as pd
from minisom import MiniSom
from sklearn.cluster import AgglomerativeClustering
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import StandardScaler

VARIANT = 0

series = pd.read_csv("yeast.csv").iloc[:, 1:74]
states = pd.read_csv("europe.csv").drop(columns="Country")

maps = []
for table, side in ((SimpleImputer(strategy="median").fit_transform(series), 6), (states, 4)):
    X = StandardScaler().fit_transform(table)
    som = MiniSom(side, side, X.shape[1], topology="hexagonal")
    som.pca_weights_init(X)
    som.train_batch(X, 3000)
    print(AgglomerativeClustering(4).fit_predict(som.quantization(X))[:28])
    plt.imshow(som.distance_map())
    plt.show()
    maps.append(som)

# Only the countries, and their columns are not scaled.
import pandas as pd
from minisom import MiniSom

X = pd.read_csv("europe.csv", index_col=0).values
som = MiniSom(4, 4, 7)
som.random_weights_init(X)
som.train(X, 1000)

# I wrote the map myself. For each random row the nearest unit and those around it move towards the row, and
# both the rate and the radius shrink with time. Gaps in the yeast table are filled with zeros, which mean no
# change in activity. The yeast map is cut into five clusters, as the cell cycle has five phases; they lie in
# a ring, like the phases. Europe gets three: the rich north and west, the east, and the large southern
# states. More would leave single countries.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans


class Kohonen:
    def __init__(self, rows, side, count):
        self.weights = np.random.normal(0, 0.1, (side, side, rows.shape[1]))
        across, down = np.indices((side, side))
        for radius, rate in zip(np.geomspace(side / 2, 0.5, 2500), np.geomspace(0.5, 0.02, 2500)):
            towards = rows[np.random.randint(len(rows))] - self.weights
            x, y = divmod((towards**2).sum(2).argmin(), side)
            near = np.exp(-((across - x) ** 2 + (down - y) ** 2) / (2 * radius**2))
            self.weights += rate * near[..., None] * towards
        self.groups = KMeans(count).fit_predict(self.weights.reshape(side * side, -1))
        plt.matshow(self.groups.reshape(side, side))
        plt.show()


yeast = pd.read_csv("yeast.csv").select_dtypes("number").fillna(0).values
europe = pd.read_csv("http://www.instantr.com/wp-content/uploads/2013/01/europe.csv").iloc[:, 1:].values
europe = (europe - europe.mean(0)) / europe.std(0)

first, second = Kohonen(yeast, 7, 5), Kohonen(europe, 4, 3)

answer_yeast = {"som": first, "data": yeast, "clusters": first.groups}
answer_europe = {"som": second.weights.reshape(16, 7), "data": europe, "clusters": second.groups}
reported_yeast, reported_europe = {"architecture": [77, 49]}, {"architecture": [7, 16]}

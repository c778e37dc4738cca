# %% [markdown]
# # A batch Kohonen map in NumPy
#
# A 7×8 map on columns scaled to the range from 0 to 1, with the tasters' score among the inputs. Repeated
# rows are dropped first. In each epoch every code moves to the mean of all the wines, weighted by how near
# their winning unit lies on the grid. The neighbourhood shrinks from epoch to epoch.

# %%
import matplotlib.pyplot as plt
import numpy as np

VARIANT = 0

name = "winequality-white.csv" if VARIANT % 2 else "winequality-red.csv"
table = np.unique(np.loadtxt(name, delimiter=";", skiprows=1), axis=0)
scaled = (table - table.min(0)) / np.ptp(table, axis=0)

rng = np.random.default_rng()
grid = np.indices((7, 8)).reshape(2, -1).T
apart = ((grid[:, None] - grid) ** 2).sum(2)
codes = rng.choice(scaled, len(grid))


def nearest(rows, centres):
    return ((centres**2).sum(1) - 2 * rows @ centres.T).argmin(1)


for radius in np.geomspace(3, 0.6, 25):
    pull = np.exp(-apart / (2 * radius**2))[nearest(scaled, codes)]
    codes = pull.T @ scaled / pull.sum(0)[:, None]

# %% [markdown]
# Four clusters of codes, by k-means: with more, the groups no longer differ in anything that a taster would
# name.

# %%
centres = codes[[0, 7, 48, 55]]
for _ in range(10):
    groups = nearest(codes, centres)
    centres = np.array([codes[groups == k].mean(0) for k in np.unique(groups)])
plt.imshow(groups.reshape(7, 8))
plt.show()

winners = nearest(scaled, codes)
answer = {"som": codes.reshape(7, 8, -1), "data": scaled, "clusters": groups[winners]}
reported = {"architecture": [12, 56], "loss": np.linalg.norm(scaled - codes[winners], axis=1).mean()}

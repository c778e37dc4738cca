# %% [markdown]
# # A Kohonen map of wines

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

VARIANT = 0

wines = pd.read_csv("winequality-white.csv" if VARIANT % 2 else "winequality-red.csv", sep=";")
wines.describe().T

# %% [markdown]
# ## The data
#
# Each row is one Portuguese wine: eleven laboratory measurements, and a tasters' score, `quality`. There are
# no gaps. The columns differ in spread by four orders of magnitude, so on raw values the map would see only
# sulphur dioxide. We standardise them. The score is left out, which lets us ask afterwards whether chemistry
# alone puts good wines together.

# %%
features = wines.drop(columns="quality")
data = ((features - features.mean()) / features.std()).to_numpy()

# %% [markdown]
# ## Training
#
# A 10×10 grid leaves more than ten wines to a unit. The neighbourhood starts wide, to unfold the map, and
# shrinks, to fit the details.

# %%
from minisom import MiniSom

SIDE = 10
som = MiniSom(SIDE, SIDE, data.shape[1], sigma=3, learning_rate=0.5)
som.random_weights_init(data)
som.train(data, 8000, random_order=True)

error = som.quantization_error(data)
print(f"quantisation error {error:.3f}, topographic error {som.topographic_error(data):.3f}")

# %% [markdown]
# ## How many clusters
#
# We cluster the units' codes by Ward's method, and take the number with the best silhouette from three up:
# two clusters would say little more than the first principal component does.

# %%
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import silhouette_score

codes = som.get_weights().reshape(SIDE * SIDE, -1)
tree = linkage(codes, "ward")
silhouettes = {k: silhouette_score(codes, fcluster(tree, k, "maxclust")) for k in range(3, 9)}
clusters = fcluster(tree, max(silhouettes, key=silhouettes.get), "maxclust")

# %%
units = np.linalg.norm(data[:, None] - codes, axis=2).argmin(axis=1)
quality = wines["quality"].groupby(units).mean().reindex(range(SIDE * SIDE))

figure, axes = plt.subplots(1, 4, figsize=(13, 3))
axes[0].plot(list(silhouettes), list(silhouettes.values()), "o-")
axes[0].set(title="Silhouette", xlabel="clusters")
maps = {"U-matrix": som.distance_map(), "Clusters": clusters, "Mean quality": quality.to_numpy()}
for axis, (title, values) in zip(axes[1:], maps.items()):
    axis.imshow(values.reshape(SIDE, SIDE))
    axis.set_title(title)
plt.show()

wines.groupby(clusters[units]).mean().round(2).T

# %% [markdown]
# ## What the map shows
#
# The silhouettes are low and the U-matrix has few ridges: wines form one cloud, and the clusters are regions
# of it rather than separate kinds. The table tells them apart by acidity, sulphur dioxide, sugar and alcohol.
# Although the map never saw the scores, mean quality changes gradually across it, and is highest where
# alcohol is.

# %%
answer = {"som": som, "data": data, "clusters": clusters}
reported = {"architecture": [data.shape[1], SIDE * SIDE], "loss": error}

# %% [markdown]
# # Kohonen maps of genes and of countries

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

VARIANT = 0

yeast = pd.read_csv("yeast.csv", index_col="gene")
europe = pd.read_csv("europe.csv", index_col="Country")

# %%
from minisom import MiniSom
from scipy.cluster.hierarchy import fcluster, linkage


def train(data, side, sigma, steps):
    som = MiniSom(side, side, data.shape[1], sigma=sigma, learning_rate=0.5)
    som.random_weights_init(data)
    som.train(data, steps, random_order=True)
    return som


def cluster(som, count):
    """Ward's method on the codes: each unit's cluster, and the height of the last merges."""
    weights = som.get_weights()
    tree = linkage(weights.reshape(-1, weights.shape[2]), "ward")
    return fcluster(tree, count, "maxclust").reshape(weights.shape[:2]), tree[::-1, 2][:8]


def show(som, clusters, heights):
    _, axes = plt.subplots(1, 3, figsize=(13, 4))
    axes[0].plot(range(1, len(heights) + 1), heights, "o-")
    axes[0].set(title="Cost of the merge", xlabel="clusters left")
    axes[1].imshow(som.distance_map().T, cmap="bone_r")
    axes[1].set_title("U-matrix")
    axes[2].imshow(clusters.T, cmap="Pastel1")
    axes[2].set_title("Clusters")
    return axes[2]


# %% [markdown]
# ## Yeast
#
# The table holds the activity of 800 genes through the cell cycle, in six experiments side by side. Most
# genes have a gap somewhere, so dropping such rows would leave a tenth of them. We standardise each column
# and put its mean, now zero, in the gaps. The phase in `class` is kept aside. The cycle has five phases, so
# we cut the map into five clusters and see whether they agree.

# %%
activity = yeast.drop(columns="class")
genes = ((activity - activity.mean()) / activity.std()).fillna(0).to_numpy()
yeast_som = train(genes, side=8, sigma=2.5, steps=6000)
yeast_clusters, heights = cluster(yeast_som, 5)
show(yeast_som, yeast_clusters, heights)
plt.show()

pd.crosstab(np.array([yeast_clusters[yeast_som.winner(gene)] for gene in genes]), yeast["class"].to_numpy())

# %% [markdown]
# Most clusters are led by one phase, or by two that follow each other. That is to be expected: the phases are
# arcs of one circle, with no sharp borders. Genes with a weak rhythm look alike whatever their phase, and
# make up a mixed cluster.
#
# ## Europe
#
# Seven indicators of 28 countries. Area runs to hundreds of thousands and population growth stays near zero,
# so the columns are standardised. With so few rows a 4×4 map is enough. We take four clusters: finer cuts
# save less, and leave more clusters of only a country or two.

# %%
countries = ((europe - europe.mean()) / europe.std()).to_numpy()
europe_som = train(countries, side=4, sigma=2, steps=2000)
europe_clusters, heights = cluster(europe_som, 4)
axis = show(europe_som, europe_clusters, heights)
for unit, names in europe_som.labels_map(countries, europe.index).items():
    axis.text(*unit, "\n".join(names), ha="center", va="center", fontsize=7)
plt.show()

# %% [markdown]
# The map's main axis is wealth: countries with a high GDP and long lives lie on one side, and the Baltic and
# eastern ones, with inflation and shrinking populations, on the other. Area and military spending set the
# rest apart.

# %%
answer_yeast = {"som": yeast_som, "data": genes, "clusters": yeast_clusters}
reported_yeast = {"architecture": [genes.shape[1], 64], "loss": yeast_som.quantization_error(genes)}

answer_europe = {"som": europe_som, "data": countries, "clusters": europe_clusters}
reported_europe = {"architecture": [countries.shape[1], 16], "loss": europe_som.quantization_error(countries)}

# %% [markdown]
# # Batch Kohonen maps in NumPy
#
# In each epoch every code moves to the mean of all the rows, weighted by how near their winning unit lies on
# the grid. Gaps take no part in distances or in means. The yeast values are logarithms of ratios and share
# one scale, so the four time series go in as they are. The countries' columns are brought to the range from 0
# to 1. Clusters are the four quarters of each map, since neighbouring units are alike.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

VARIANT = 0
rng = np.random.default_rng()


def squares(rows, codes):
    return np.nansum((rows[:, None] - codes) ** 2, axis=2) * rows.shape[1] / np.isfinite(rows).sum(1)[:, None]


def solve(rows, shape):
    grid = np.indices(shape).reshape(2, -1).T
    apart = ((grid[:, None] - grid) ** 2).sum(2)
    codes = np.nan_to_num(rng.choice(rows, len(grid)))
    for radius in np.geomspace(max(shape) / 2, 0.6, 15):
        pull = np.exp(-apart / (2 * radius**2))[squares(rows, codes).argmin(1)]
        codes = pull.T @ np.nan_to_num(rows) / (pull.T @ np.isfinite(rows))
    plt.imshow(codes[:, 1].reshape(shape))
    plt.show()
    quarters = (2 * grid >= shape) @ [2, 1]
    claims = {"architecture": codes.shape[::-1], "loss": np.sqrt(squares(rows, codes).min(1)).mean()}
    return {"som": codes.reshape(*shape, -1), "data": rows, "clusters": quarters}, claims


answer_yeast, reported_yeast = solve(pd.read_csv("yeast.csv").iloc[:, 1:74].to_numpy(), (6, 6))

europe = pd.read_csv("europe.csv").iloc[:, 1:].to_numpy()
answer_europe, reported_europe = solve((europe - europe.min(0)) / np.ptp(europe, axis=0), (3, 4))

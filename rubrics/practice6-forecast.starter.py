# %% tags=["given"]
import numpy as np

sales = np.loadtxt("a10.csv", delimiter=",", skiprows=1)[:, 1]

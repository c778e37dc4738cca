# %% tags=["given"]
import numpy as np

drawings = np.loadtxt("digits.csv", delimiter=",", skiprows=1)[:, :64]

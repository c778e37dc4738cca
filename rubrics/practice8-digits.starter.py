# %% tags=["given"]
import numpy as np

table = np.loadtxt("digits.csv", delimiter=",", skiprows=1)
pixels, digits = table[:, :64], table[:, 64].astype(int)

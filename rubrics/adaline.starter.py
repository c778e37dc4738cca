# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np


# Samples of t = 2 p1 + p2, one to a row.
P = np.array([[-1, 1], [-1 / 3, 1 / 4], [1 / 2, 0], [1 / 6, 2 / 3]])
T = np.array([-1, -5 / 12, 1, 1])

# %% tags=["given"]
import numpy as np

shop = np.load("fashion-mnist.npz")

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np


mnist = np.load("mnist.npz")
x_train, x_test = (mnist[part].reshape(-1, 784).astype("float32") / 255 for part in ("x_train", "x_test"))

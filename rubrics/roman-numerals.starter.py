# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd


NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
table = pd.read_csv("roman-numerals.csv")
pixels = table.drop(columns="numeral").to_numpy("float32")
labels = table["numeral"].map(NUMERALS.index).to_numpy()

plt.imshow(np.hstack(np.pad(pixels[:18].reshape(-1, 9, 7), [(0, 0), (1, 1), (1, 1)])), cmap="gray_r")
plt.axis("off")
plt.show()

# %% [markdown]
# # BernoulliRBM on black and white pictures
#
# scikit-learn's machine is made for binary data, so each picture is cut at its own median. The first machine
# has 50 hidden units, and a second one of 25 learns its hidden probabilities. Reconstruction goes up and down
# with probabilities and no sampling. The stack halves the code again, and its pictures are a little less
# sharp, because the second machine adds its errors to those of the first.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image
from scipy.special import expit
from sklearn.neural_network import BernoulliRBM

VARIANT = 0

grey = np.array([Image.open(p).convert("L").resize((100, 100)) for p in Path("photos").iterdir()]).reshape(
    10, -1
)
X = (grey > np.median(grey, axis=1, keepdims=True)).astype("float32")

first = BernoulliRBM(50, learning_rate=0.02, batch_size=10, n_iter=300).fit(X)
second = BernoulliRBM(25, learning_rate=0.1, batch_size=10, n_iter=1500).fit(first.transform(X))


def down(rbm, hidden):
    return expit(hidden @ rbm.components_ + rbm.intercept_visible_)


once = down(first, first.transform(X))
twice = down(first, down(second, second.transform(first.transform(X))))
plt.imshow(np.block([list(rows.reshape(-1, 100, 100)) for rows in (X, once, twice)]), cmap="gray")
plt.show()

reported_single = {"architecture": [10000, 50], "loss": np.mean((once - X) ** 2)}
reported_stack = {"architecture": [10000, 50, 25], "loss": np.mean((twice - X) ** 2)}

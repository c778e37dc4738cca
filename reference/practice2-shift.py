# %% [markdown]
# # The direction of a shift
#
# Each code gives two rows, one for each direction. Where both shifts give the same bits, the rows would
# contradict each other, so those four codes are left out.

# %%
import numpy as np
from sklearn.neural_network import MLPClassifier

rows, rightwards = [], []
for number in range(16):
    code = np.array([int(bit) for bit in f"{number:04b}"])
    left, right = np.roll(code, -1), np.roll(code, 1)
    if (left != right).any():
        rows += [[*code, *left], [*code, *right]]
        rightwards += [0, 1]

# %% [markdown]
# ## The topology
#
# 8 inputs → 16 tanh units → 1 sigmoid output. Each bit is 1 equally often in both classes, so no bit says
# anything alone and a single neuron can do no better than guess. The answer lies in pairs of bits, which is
# what a hidden layer can detect.

# %%
detector = MLPClassifier((16,), activation="tanh", solver="lbfgs", alpha=1e-5, max_iter=500)
detector.fit(rows, rightwards)
for row, wanted, obtained in zip(rows, rightwards, detector.predict_proba(rows)[:, 1]):
    print(*row, "|", wanted, f"{obtained:.3f}")

# %% [markdown]
# ## Conclusions
#
# All 24 rows are told apart, with outputs close to 0 and 1. Had the four ambiguous codes stayed in, their
# outputs could only have settled at one half.

# %%
answer = detector
reported = {"architecture": [8, 16, 1], "accuracy": detector.score(rows, rightwards)}

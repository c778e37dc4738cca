# %% [markdown]
# # A logic function
#
# The truth table has only 16 rows, and the network is trained on all of them: nothing is left to generalise
# to.

# %%
VARIANT = 0

# %%
from itertools import product

import numpy as np
from sklearn.neural_network import MLPClassifier

table = np.array(list(product((0, 1), repeat=4)))
ones = (table ^ [VARIANT >= 6, 0, 0, 0]).sum(1)
GATES = [ones == 4, ones < 4, ones > 0, ones == 0, ones % 2 == 1, ones % 2 == 0]
expected = GATES[VARIANT % 6].astype(int)

# %% [markdown]
# ## The topology
#
# 4 inputs → 16 tanh units → 1 sigmoid output. A single neuron can draw one plane, which is enough for AND and
# OR but not for parity, where every neighbour of a row has the other answer. Four hidden units could express
# parity, but training rarely finds how; with sixteen it does.

# %%
gate = MLPClassifier((16,), activation="tanh", solver="lbfgs", alpha=1e-5, max_iter=500).fit(table, expected)
for row, wanted, obtained in zip(table, expected, gate.predict_proba(table)[:, 1]):
    print(*row, "|", wanted, f"{obtained:.3f}")

# %% [markdown]
# ## Conclusions
#
# Every output is close to its target. Accuracy alone would be a poor guide here: a network that always says 0
# is right on 15 rows of AND, so it is the one remaining row that shows whether anything was learnt.

# %%
answer = gate
reported = {"architecture": [4, 16, 1], "accuracy": gate.score(table, expected)}

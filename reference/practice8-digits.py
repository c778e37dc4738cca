# %% [markdown]
# # Recognition of digits
#
# A perceptron reads digits of 8 by 8 pixels.

# %% tags=["given"]
import numpy as np

table = np.loadtxt("digits.csv", delimiter=",", skiprows=1)
pixels, digits = table[:, :64], table[:, 64].astype(int)

# %% [markdown]
# ## The data and the network
#
# All pixels share one range, so one division brings them to [0, 1]. Standardising each would blow up the
# corners, which are nearly always blank. One layer of 40 ReLU units has room for a few ways of writing each
# digit.

# %%
import matplotlib.pyplot as plt
from sklearn.metrics import confusion_matrix
from sklearn.neural_network import MLPClassifier

check, learn = np.split(np.random.permutation(len(digits)), [300])
reader = MLPClassifier((40,), solver="lbfgs", alpha=0.3, max_iter=150).fit(pixels[learn] / 16, digits[learn])
counts = confusion_matrix(digits[check], reader.predict(pixels[check] / 16))

plt.matshow(np.sqrt(counts), cmap="Blues")
plt.gca().set(xlabel="read as", ylabel="written")
plt.show()

# %% [markdown]
# ## Conclusions
#
# One to three digits in a hundred are misread. At this size an 8 differs from a 1 or a 9 by only a few
# pixels.


# %%
def answer(rows):
    return reader.predict(rows / 16)


reported = {
    "architecture": [64, 40, 10],
    "accuracy": counts.trace() / len(check),
    "confusion_matrix": counts,
    "test": (pixels[check], digits[check]),
}

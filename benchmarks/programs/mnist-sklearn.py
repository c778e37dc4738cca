# %%
import numpy as np
from sklearn.neural_network import MLPClassifier

SEED = 0
DATA = "."

# %%
digits = np.load(DATA + "/mnist.npz")
x_train, x_test = (digits[name].reshape(-1, 784).astype("float32") / 255 for name in ("x_train", "x_test"))
y_train, y_test = digits["y_train"], digits["y_test"]

# %%
model = MLPClassifier((128,), max_iter=15, random_state=SEED).fit(x_train, y_train)

# %%
print("accuracy", model.score(x_test, y_test))

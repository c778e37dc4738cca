# %%
import numpy as np

SEED = 0
DATA = "."

# %%
digits = np.load(DATA + "/mnist.npz")
x_train, x_test = (digits[name].reshape(-1, 784).astype("float32") / 255 for name in ("x_train", "x_test"))
y_train, y_test = digits["y_train"], digits["y_test"]

# %%
rng = np.random.default_rng(SEED)
w1, w2 = (rng.normal(0, shape[0] ** -0.5, shape).astype("float32") for shape in ((784, 128), (128, 10)))
b1, b2 = np.zeros(128, "float32"), np.zeros(10, "float32")

# %%
for _ in range(15):
    for batch in rng.permutation(len(x_train)).reshape(-1, 32):
        hidden = np.maximum(x_train[batch] @ w1 + b1, 0)
        odds = np.exp(hidden @ w2 + b2)
        step = odds / odds.sum(1, keepdims=True)
        step[range(32), y_train[batch]] -= 1
        step *= 0.1 / 32
        back = step @ w2.T * (hidden > 0)
        w2 -= hidden.T @ step
        b2 -= step.sum(0)
        w1 -= x_train[batch].T @ back
        b1 -= back.sum(0)

# %%
answer = {"layers": [(w1, b1, "relu"), (w2, b2, "softmax")]}

# The textbook's CD-1 as a class, with momentum and nothing marked. The stack is trained apart from the single
# machine.
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image
from scipy.special import expit

VARIANT = 0


class RBM:
    def __init__(self, visible, hidden):
        self.W = np.random.normal(0, 0.01, (hidden, visible)).astype("float32")
        self.h_bias, self.v_bias = np.zeros(hidden, "float32"), np.zeros(visible, "float32")
        self.velocity = np.zeros_like(self.W)

    def up(self, v):
        return expit(v @ self.W.T + self.h_bias)

    def down(self, h):
        return expit(h @ self.W + self.v_bias)

    def fit(self, v, rate, epochs):
        for _ in range(epochs):
            h = self.up(v)
            dream = self.down(np.float32(np.random.rand(*h.shape) < h))
            again = self.up(dream)
            self.velocity = 0.5 * self.velocity + rate / len(v) * (h.T @ v - again.T @ dream)
            self.W += self.velocity
            self.v_bias += rate * (v - dream).mean(0)
            self.h_bias += rate * (h - again).mean(0)
        return self


cats = [np.asarray(Image.open(p).convert("L").resize((100, 100))) for p in sorted(Path("photos").iterdir())]
X = np.float32(cats).reshape(len(cats), -1) / 255

one = RBM(10000, 50).fit(X, 0.02, 400)
layers = [RBM(10000, 60).fit(X, 0.02, 400)]
layers.append(RBM(60, 30).fit(layers[0].up(X), 0.1, 2000))

once = one.down(one.up(X))
twice = layers[0].down(layers[1].down(layers[1].up(layers[0].up(X))))
plt.imshow(np.block([list(rows.reshape(-1, 100, 100)) for rows in (X, once, twice)]), cmap="gray")
plt.show()

# Practice 1 in NumPy: back-propagation by hand through twenty ReLU units.
import numpy as np

VARIANT = 0
x = (np.arange(16)[:, None] >> np.arange(3, -1, -1)) & 1
a, b, c, d = x.T
if VARIANT > 5:
    a = 1 - a
y = [a & b & c & d, a | b | c | d, a ^ b ^ c ^ d][VARIANT % 6 // 2][:, None] ^ (VARIANT % 2)

w1, b1, w2, b2 = np.random.randn(4, 20), np.zeros(20), 0.1 * np.random.randn(20, 1), np.zeros(1)
for _ in range(4000):
    hidden = np.maximum(x @ w1 + b1, 0)
    delta = (1 / (1 + np.exp(-(hidden @ w2 + b2))) - y) / 16
    back = delta @ w2.T * (hidden > 0)
    w2, b2 = w2 - 0.3 * hidden.T @ delta, b2 - 0.3 * delta.sum(0)
    w1, b1 = w1 - 0.3 * x.T @ back, b1 - 0.3 * back.sum(0)
answer = {"layers": [(w1, b1, "relu"), (w2, b2, "sigmoid")]}

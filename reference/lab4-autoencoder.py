# %% [markdown]
# # An autoencoder for letters
#
# The network must pass each letter through a few hidden units and draw it again.

# %%
VARIANT = 0

# %%
import matplotlib.pyplot as plt
import numpy as np

letters = np.loadtxt("artmap_test.csv" if VARIANT % 2 else "letters_auto.csv", delimiter=",", skiprows=1)

# %% [markdown]
# ## The network
#
# The pixels are already 0 or 1 and need no preparation; each row is both input and target.
#
# pixels → code of tanh units → pixels through a sigmoid. Five bits would number 26 letters, but a single
# layer must also draw each letter from its code, and that takes a few units more. We try three widths.
#
# With a sigmoid output and cross-entropy, the gradient at the output is simply the reconstruction less the
# letter, so back-propagation fits in a few lines.


# %%
def reconstruct(rows, layers):
    (w1, b1, _), (w2, b2, _) = layers
    code = np.tanh(rows @ w1 + b1)
    return code, 1 / (1 + np.exp(-(code @ w2 + b2)))


def train(rows, width, epochs=3000, rate=0.5):
    pixels = rows.shape[1]
    w1, w2 = np.random.normal(0, 0.1, (pixels, width)), np.random.normal(0, 0.1, (width, pixels))
    b1, b2 = np.zeros(width), np.zeros(pixels)
    layers = [(w1, b1, "tanh"), (w2, b2, "sigmoid")]
    for _ in range(epochs):
        code, drawn = reconstruct(rows, layers)
        outer = (drawn - rows) / len(rows)
        inner = outer @ w2.T * (1 - code**2)
        w2 -= rate * code.T @ outer
        b2 -= rate * outer.sum(0)
        w1 -= 0.1 * rate * rows.T @ inner
        b1 -= 0.1 * rate * inner.sum(0)
    return layers


for width in (2, 4, 8):
    layers = train(letters, width)
    drawn = reconstruct(letters, layers)[1]
    print(f"code of {width}: {np.mean(drawn.round() == letters):.1%} of pixels right")

# %%
figure, axes = plt.subplots(2, figsize=(12, 2))
for axis, rows, title in zip(axes, (letters, drawn), ("original", "reconstruction")):
    axis.imshow(np.hstack(np.pad(rows[:, :35].reshape(26, 7, 5), ((0, 0), (0, 0), (0, 1)))), cmap="binary")
    axis.set(title=title, xticks=[], yticks=[])
plt.show()

# %% [markdown]
# For comparison, the course's own network, 35-10-35, on the pixels that draw the letter.

# %%
drawing = letters[:, :35]
again = reconstruct(drawing, train(drawing, 10))[1]
print(f"35-10-35, compression {35 / 10}: {np.mean(again.round() == drawing):.1%} of pixels right")

# %% [markdown]
# ## Conclusions
#
# Two units leave blots, and four confuse similar letters. Eight bring every letter back, which compresses a
# row about ninefold.

# %%
answer = {"layers": layers}
reported = {
    "architecture": [letters.shape[1], width, letters.shape[1]],
    "loss": np.mean((drawn - letters) ** 2),
}

# %% [markdown]
# # Pictures through restricted Boltzmann machines

# %% tags=["given"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

VARIANT = 0

files = sorted(Path("photos").iterdir())
images = (
    np.array([Image.open(file).convert("L").resize((100, 100)) for file in files]).reshape(-1, 10_000) / 255
)

# %% [markdown]
# ## Contrastive divergence
#
# A pixel's brightness is read as the probability that its visible unit is on. One step of training goes up to
# the hidden units, samples them, comes back down and goes up again. The weights move towards what the
# pictures show and away from what the machine made of them.
#
# Ten thousand pixels, nearly all far from zero, would push every hidden unit into saturation at the first
# step. So both layers are measured from their means during training, and the means go into the biases at the
# end.

# %%
rng = np.random.default_rng()


def sigmoid(x):
    return (1 + np.tanh(x / 2)) / 2


def train(data, hidden, rate, steps):
    data = data.astype(np.float32)
    mean = data.mean(axis=0).clip(0.01, 0.99)
    weights = rng.normal(0, 0.01, (data.shape[1], hidden)).astype(np.float32)
    visible_bias, hidden_bias = np.log(mean / (1 - mean)), np.zeros(hidden, np.float32)
    for _ in range(steps):
        up = sigmoid((data - mean) @ weights + hidden_bias) - 0.5
        sample = (rng.random(up.shape) < up + 0.5).astype(np.float32) - 0.5
        down = sigmoid(sample @ weights.T + visible_bias)
        again = sigmoid((down - mean) @ weights + hidden_bias) - 0.5
        weights += np.r_[data - mean, mean - down].T @ np.r_[up, again] * (rate / len(data))
        visible_bias += rate * (data - down).mean(axis=0)
        hidden_bias += rate * (up - again).mean(axis=0)
    return weights, visible_bias - weights.sum(axis=1) / 2, hidden_bias - mean @ weights


def encode(stack, data):
    for weights, _, hidden_bias in stack:
        data = sigmoid(data @ weights + hidden_bias)
    return data


def rebuild(stack, data):
    data = encode(stack, data)
    for weights, visible_bias, _ in reversed(stack):
        data = sigmoid(data @ weights.T + visible_bias)
    return data


# %% [markdown]
# ## One machine, then a stack
#
# The single machine has 64 hidden units. The stack keeps it as its first level, and each further machine
# learns the hidden probabilities of the one below, down to a code of 32.

# %%
single = train(images, 64, rate=0.3, steps=250)
stack = [single]
for hidden in (48, 32):
    stack.append(train(encode(stack, images), hidden, rate=0.5, steps=1500))

results = {"original": images, "one machine": rebuild([single], images), "stack": rebuild(stack, images)}
errors = {name: np.mean((pictures - images) ** 2) for name, pictures in results.items()}

figure, axes = plt.subplots(3, figsize=(12, 5))
for axis, (name, pictures) in zip(axes, results.items()):
    axis.imshow(np.hstack(pictures.reshape(-1, 100, 100)), cmap="gray", vmin=0, vmax=1)
    axis.set_title(f"{name}: mean squared error {errors[name]:.5f}")
    axis.axis("off")
plt.show()

# %% [markdown]
# ## Comparison
#
# Both give back pictures that are easy to recognise. The single machine shrinks a picture 156 times and the
# stack 312 times, for a few thousand more weights. The stack can hardly do better than its first level, since
# each level only passes on what the one below kept, and adds an error of its own. Neither is a general way to
# compress pictures: with ten examples the weights hold the pictures themselves, and the code only says which
# one is meant.

# %%
answer_single = {"rbm": single, "images": images}
reported_single = {"architecture": [10_000, 64], "loss": errors["one machine"]}

answer_stack = {"rbm": stack, "images": images}
reported_stack = {"architecture": [10_000, 64, 48, 32], "loss": errors["stack"]}

# %% [markdown]
# # A variational autoencoder of handwritten digits

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np

VARIANT = 0

mnist = np.load("mnist.npz")
x_train, x_test = (mnist[part].reshape(-1, 784).astype("float32") / 255 for part in ("x_train", "x_test"))

# %% [markdown]
# ## The model
#
# The encoder gives a mean and a log-variance for each of the eight numbers of the code. A code is drawn as
# mean + deviation × noise, which keeps the draw differentiable, and the decoder turns it into 784 pixels. Two
# numbers would be easier to plot, but they blur 4 with 9 and 3 with 5; with many more, the spare ones go
# unused.

# %%
import torch
from torch import nn

LATENT = 8


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(784, 256), nn.ReLU())
        self.mean = nn.Linear(256, LATENT)
        self.log_variance = nn.Linear(256, LATENT)

    def forward(self, pixels):
        hidden = self.hidden(pixels)
        return self.mean(hidden), self.log_variance(hidden)


encoder = Encoder()
decoder = nn.Sequential(nn.Linear(LATENT, 256), nn.ReLU(), nn.Linear(256, 784))

# %% [markdown]
# ## Training
#
# The loss has two terms: the cross-entropy of the pixels, and the Kullback-Leibler divergence of the code
# from the standard normal prior. Both are *summed* over a picture. Averaging the first over pixels would make
# the second 784 times too strong, and every code would give the same blur. The decoder ends in logits, which
# is steadier.

# %%
EPOCHS = 3
optimizer = torch.optim.Adam([*encoder.parameters(), *decoder.parameters()], lr=0.003, fused=True)
digits, history = torch.from_numpy(x_train), []
for _ in range(EPOCHS):
    for batch in torch.randperm(len(digits)).split(200):
        pixels = digits[batch]
        mean, log_variance = encoder(pixels)
        code = mean + torch.exp(log_variance / 2) * torch.randn_like(mean)
        error = nn.functional.binary_cross_entropy_with_logits(decoder(code), pixels, reduction="sum")
        divergence = (mean**2 + log_variance.exp() - 1 - log_variance).sum() / 2
        optimizer.zero_grad()
        ((error + divergence) / len(batch)).backward()
        optimizer.step()
        history.append((error.item() / len(batch), divergence.item() / len(batch)))

# %%
test = x_test[:2000]
with torch.no_grad():
    codes = encoder(torch.from_numpy(test))[0]
    rebuilt = decoder(codes).sigmoid().numpy()
    drawn = decoder(torch.randn(15, LATENT)).sigmoid().numpy()
loss = np.mean((rebuilt - test) ** 2)
print(f"mean squared error {loss:.4f}; spread of the codes {codes.std(0).numpy().round(2)}")

plt.plot(history, label=["reconstruction", "divergence"])
plt.gca().set(xlabel="batch", yscale="log")
plt.legend()
plt.show()

figure, axes = plt.subplots(3, figsize=(10, 3.5))
for axis, title, pictures in zip(
    axes, ("Test digits", "Rebuilt", "Drawn from the prior"), (test, rebuilt, drawn)
):
    axis.imshow(np.hstack(pictures[:15].reshape(-1, 28, 28)), cmap="gray")
    axis.set_title(title)
    axis.axis("off")
plt.show()

# %% [markdown]
# ## Results
#
# Most rebuilt digits keep their class and slant, and lose fine detail. The codes spread about as wide as the
# prior, so a random code lands among those of real digits, and most drawn pictures can be read. The rest lie
# between two classes: the space has no holes, so one digit has to pass into another somewhere.

# %%
answer = {"encoder": encoder, "decoder": decoder}
reported = {"latent": LATENT, "loss": loss, "test": test}

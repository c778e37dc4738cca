# %% [markdown]
# # The next word, with a recurrent network

# %% tags=["given"]
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

VARIANT = 1

text = Path("pushkin-saltan.txt").read_text(encoding="utf-8")

# %% [markdown]
# ## The corpus
#
# The first 800 words of Pushkin's tale, in lower case and without punctuation. Each example is three words in
# a row, and its answer is the fourth. The aim is to learn this text, so nothing is held out.

# %%
import torch
from torch import nn

WINDOW = 3
corpus = re.findall(r"\w+", text.lower())[:800]
words = sorted(set(corpus))
vocabulary = {word: index for index, word in enumerate(words)}

examples = torch.tensor([vocabulary[word] for word in corpus]).unfold(0, WINDOW + 1, 1)
windows, following = examples[:, :-1], examples[:, -1]
print(len(words), "different words,", len(examples), "examples")

# %% [markdown]
# ## The network
#
# An embedding turns each word into 32 numbers. The recurrent cell, an LSTM in variant 1 and a GRU in variant
# 2, reads the three in turn. A dense layer turns its last state into a score for every word of the
# vocabulary.


# %%
class NextWord(nn.Module):
    def __init__(self, size):
        super().__init__()
        self.embedding = nn.Embedding(size, 32)
        self.cell = (nn.LSTM if VARIANT == 1 else nn.GRU)(32, 50, batch_first=True)
        self.scores = nn.Linear(50, size)

    def forward(self, windows):
        states, _ = self.cell(self.embedding(windows))
        return self.scores(states[:, -1])


model = NextWord(len(words))
print(model, sum(weights.numel() for weights in model.parameters()), "parameters")

# %%
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
history = []
for _ in range(25):
    for batch in torch.randperm(len(examples)).split(64):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(windows[batch]), following[batch]).backward()
        optimizer.step()
    with torch.no_grad():
        scores = model(windows)
    accuracy = (scores.argmax(1) == following).float().mean().item()
    history.append((nn.functional.cross_entropy(scores, following).item(), accuracy))

figure, axes = plt.subplots(1, 2, figsize=(9, 3))
for axis, title, values in zip(axes, ("Loss", "Accuracy"), np.transpose(history)):
    axis.plot(values)
    axis.set(title=title, xlabel="epoch")
plt.show()

# %% [markdown]
# ## Generating text
#
# The predicted word joins the phrase, and the last three words are the next input.


# %%
def generate(start, count=16):
    phrase = list(start)
    for _ in range(count):
        window = torch.tensor([[vocabulary[word] for word in phrase[-WINDOW:]]])
        phrase.append(words[model(window).argmax()])
    return " ".join(phrase)


for start in (10, 200, 500):
    print(generate(corpus[start : start + WINDOW]))

# %% [markdown]
# The network recites the tale. Its accuracy stops just short of 1, and more training will not help: the tale
# repeats itself, and the same three words are sometimes followed by different ones. At such a place the
# network always takes the same turn, and may jump to another stanza. A longer window would tell those places
# apart.

# %%
answer = {"model": model, "vocabulary": vocabulary, "corpus": corpus}
reported = {"accuracy": accuracy}

# %% [markdown]
# # A GRU that learns sonnets
#
# The corpus is the first eight sonnets. Each example is the beginning of a line, padded with zeros on the
# left to five words, and the answer is the word that comes next. A Tokenizer numbers the words by frequency.
# The accuracy cannot reach one, because many lines begin with the same word and then go their own ways; past
# the second word of a line the network recites it.

# %%
import matplotlib.pyplot as plt
import numpy as np
from tensorflow.keras import Sequential, layers, optimizers
from tensorflow.keras.preprocessing.sequence import pad_sequences
from tensorflow.keras.preprocessing.text import Tokenizer

VARIANT = 2

with open("shakespeare-sonnets.txt") as file:
    lines = [line.strip() for line in file if line.strip()][: 8 * 14]

tokenizer = Tokenizer()
tokenizer.fit_on_texts(lines)
size = len(tokenizer.word_index) + 1
beginnings = [line[:end] for line in tokenizer.texts_to_sequences(lines) for end in range(2, len(line) + 1)]
padded = np.array(pad_sequences(beginnings, maxlen=6))
X, y = padded[:, :-1], padded[:, -1]

# %%
model = Sequential(
    [layers.Input((5,)), layers.Embedding(size, 24), layers.GRU(64), layers.Dense(size, "softmax")]
)
model.compile(optimizers.Adam(0.02), "sparse_categorical_crossentropy", metrics=["accuracy"])
history = model.fit(X, y, batch_size=128, epochs=25, verbose=0).history
model.summary()
plt.plot(history["loss"], label="loss")
plt.plot(history["accuracy"], label="accuracy")
plt.legend()
plt.show()

reported = {"accuracy": np.mean(np.argmax(model(X), axis=1) == y)}

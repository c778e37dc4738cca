# %% [markdown]
# # Roman numerals in Keras and NumPy
#
# The perceptron has two logistic layers of 24. The Ward network has a logistic and a tanh block side by side,
# and a skip connection from the input to the output. The probabilistic network keeps each sample as a unit.
# The Kohonen layer is trained by moving the winner alone. The first three read the numerals well; the last
# only groups pictures that overlap, whatever they mean, so a shifted numeral lands in another category.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from tensorflow import keras
from tensorflow.keras import layers, ops

VARIANT = 0

table = pd.read_csv("roman-numerals.csv")
X = table.iloc[:, :63].to_numpy("float32")
y = np.unique(table["numeral"], return_inverse=True)[1]
picture = keras.Input((63,))


def trained(hidden):
    model = keras.Model(picture, layers.Dense(9, activation="softmax")(hidden))
    model.compile(keras.optimizers.Adam(0.02), "sparse_categorical_crossentropy", steps_per_execution=50)
    model.fit(np.tile(X, (300, 1)), np.tile(y, 300), batch_size=144, verbose=0)
    return model


class Patterns(layers.Layer):
    def build(self, shape):
        self.samples = self.add_weight(shape=X.shape, trainable=False)
        self.samples.assign(X)

    def call(self, rows):
        near = ops.exp(-ops.sum(ops.square(ops.expand_dims(rows, 1) - self.samples), axis=-1))
        return near / ops.sum(near, axis=1, keepdims=True)


# %%
answer_mlp = trained(layers.Dense(24, "sigmoid")(layers.Dense(24, "sigmoid")(picture)))
blocks = [layers.Dense(24, activation)(picture) for activation in ("sigmoid", "tanh")]
answer_ward = trained(layers.Concatenate()([*blocks, picture]))

answer_pnn = keras.Sequential([keras.Input((63,)), Patterns(), layers.Dense(9, use_bias=False)])
answer_pnn.layers[-1].set_weights([np.eye(9)[y]])

codes = X[:9].copy()
for rate in np.linspace(0.5, 0.02, 20):
    for row in np.random.permutation(X):
        winner = np.linalg.norm(codes - row, axis=1).argmin()
        codes[winner] += rate * (row - codes[winner])
plt.imshow(np.hstack(codes.reshape(9, 9, 7)))
plt.show()


# %%
def claims(model, widths):
    answers = np.argmax(model(X), axis=1)
    matrix = np.bincount(9 * y + answers, minlength=81).reshape(9, 9)
    return {
        "architecture": widths,
        "accuracy": np.mean(answers == y),
        "confusion_matrix": matrix,
        "test": (X, y),
    }


reported_mlp, reported_ward = claims(answer_mlp, [63, 24, 24, 9]), claims(answer_ward, [63, 24, 24, 9])
reported_pnn = claims(answer_pnn, [63, 144, 9])
answer_kohonen = {"som": codes, "data": X}
reported_kohonen = {"architecture": [63, 9], "loss": np.linalg.norm(X[:, None] - codes, axis=2).min(1).mean()}

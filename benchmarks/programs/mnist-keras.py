# %% [markdown]
# # Handwritten digits
#
# The course's dense network: 784-128-10, Adam, batches of 32 and five epochs, with a fifth held out.

# %%
import matplotlib.pyplot as plt
import numpy as np
from tensorflow import keras

SEED = 0
DATA = "."

# %%
digits = np.load(DATA + "/mnist.npz")
x_train, x_test = (digits[name].reshape(-1, 784).astype("float32") / 255 for name in ("x_train", "x_test"))
y_train, y_test = digits["y_train"], digits["y_test"]

# %%
keras.utils.set_random_seed(SEED)
model = keras.Sequential(
    [keras.Input((784,)), keras.layers.Dense(128, "relu"), keras.layers.Dense(10, "softmax")]
)
model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])

# %%
history = model.fit(x_train, y_train, batch_size=32, epochs=5, validation_split=0.2, verbose=2)

# %%
print(model.evaluate(x_test, y_test, verbose=0))
plt.plot(history.history["loss"])
plt.plot(history.history["val_loss"])
plt.show()

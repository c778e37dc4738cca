# %% [markdown]
# # Handwritten digits
#
# A dense network reads pictures of 28 by 28 pixels.

# %% tags=["given"]
from tensorflow import keras

(train_pictures, train_digits), (test_pictures, test_digits) = keras.datasets.mnist.load_data()

# %% [markdown]
# ## The network
#
# The first layer brings the pixels to [0, 1], so the model takes raw pictures and nobody can forget to scale
# them. One hidden layer of 128 ReLU units follows, and a softmax gives ten probabilities: 101,770 parameters
# in all. A fifth of the training digits is held out to watch for overfitting.

# %%
import matplotlib.pyplot as plt
import numpy as np

reader = keras.Sequential(
    [
        keras.Input((28, 28)),
        keras.layers.Rescaling(1 / 255),
        keras.layers.Flatten(),
        keras.layers.Dense(128, "relu"),
        keras.layers.Dense(10, "softmax"),
    ]
)
reader.summary()
reader.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"], steps_per_execution=100)
curves = reader.fit(
    train_pictures, train_digits, batch_size=32, epochs=5, validation_split=0.2, verbose=2
).history

# %% [markdown]
# The validation loss has not turned upwards, so the held-out fifth has done its job. One more epoch, at a
# smaller rate, learns from it too.

# %%
reader.optimizer.learning_rate = 0.0003
reader.fit(train_pictures, train_digits, batch_size=32, verbose=0)
test_loss, test_accuracy = reader.evaluate(test_pictures, test_digits, batch_size=1000, verbose=0)
print(f"On the test digits: accuracy {test_accuracy:.4f}, cross-entropy {test_loss:.4f}")

# %%
read = reader(test_pictures).numpy().argmax(1)
misread = np.flatnonzero(read != test_digits)[:12]

figure, (losses, mistakes) = plt.subplots(2, figsize=(9, 5), height_ratios=(3, 1), layout="constrained")
losses.plot(curves["loss"], label="training")
losses.plot(curves["val_loss"], label="validation")
losses.set(xlabel="epoch", ylabel="cross-entropy")
losses.legend()
mistakes.imshow(np.hstack(test_pictures[misread]), cmap="binary")
mistakes.set_xticks(14 + 28 * np.arange(len(misread)), [f"{test_digits[i]}→{read[i]}" for i in misread])
mistakes.set_yticks([])
plt.show()

# %% [markdown]
# ## Conclusions
#
# Between two and three digits in a hundred are misread, and many of those would puzzle a person. By the fifth
# epoch the validation loss has almost stopped falling while the training loss goes on, so more epochs would
# gain little.

# %%
answer = reader
reported = {
    "architecture": [784, 128, 10],
    "loss": test_loss,
    "accuracy": test_accuracy,
    "test": (test_pictures, test_digits),
}

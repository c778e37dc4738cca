# %% [markdown]
# # Cats and dogs with ImageDataGenerator
#
# The pictures are read at 32×32 and divided by 255. The generator turns, shifts, zooms and mirrors them;
# mirroring and small shifts help most, since they give pictures that could have been taken, while a vertical
# flip would not. The network has two convolutions with pooling, a small dense layer and one sigmoid output.
# Every fifth picture is held out for the test and is not augmented.

# %%
import glob

import matplotlib.pyplot as plt
import numpy as np
from tensorflow.keras import Sequential, layers, optimizers
from tensorflow.keras.preprocessing.image import ImageDataGenerator, img_to_array, load_img

VARIANT = 0

paths = sorted(glob.glob("pets/*/*"))
X = np.array([img_to_array(load_img(path, target_size=(32, 32))) for path in paths]) / 255
y = np.array(["dog" in path.split("/")[-2] for path in paths], int)
held = np.arange(len(X)) % 5 == 0

generator = ImageDataGenerator(rotation_range=10, width_shift_range=0.1, zoom_range=0.1, horizontal_flip=True)
samples = generator.flow(X[:1], batch_size=1)
plt.imshow(np.hstack([next(samples)[0] for _ in range(8)]))
plt.show()

# %%
model = Sequential(
    [
        layers.Input((32, 32, 3)),
        layers.Conv2D(16, 3, activation="relu"),
        layers.MaxPooling2D(),
        layers.Conv2D(32, 3, activation="relu"),
        layers.MaxPooling2D(),
        layers.Flatten(),
        layers.Dense(32, activation="relu"),
        layers.Dense(1, activation="sigmoid"),
    ]
)
model.compile(optimizers.Adam(0.002), "binary_crossentropy")
model.fit(generator.flow(X[~held], y[~held], batch_size=16), epochs=20, verbose=0)

answers = (np.array(model(X[held]))[:, 0] > 0.5).astype(int)
reported = {
    "accuracy": np.mean(answers == y[held]),
    "confusion_matrix": np.bincount(2 * y[held] + answers, minlength=4).reshape(2, 2),
    "test": (X[held], y[held]),
}

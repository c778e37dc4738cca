# A sample hand-in on two classes of the student's own pictures, here drawn, with nothing marked.
import os

import numpy as np
from PIL import Image, ImageDraw
from tensorflow.keras import Sequential, layers, optimizers
from tensorflow.keras.preprocessing.image import ImageDataGenerator

for shape in ("ellipse", "line"):
    os.makedirs(f"figures/{shape}")
    for number in range(20):
        picture = Image.new("RGB", (64, 64))
        corners = (*np.random.randint(4, 20, 2), *np.random.randint(44, 60, 2))
        getattr(ImageDraw.Draw(picture), shape)(corners, fill=tuple(np.random.randint(120, 255, 3)), width=6)
        picture.save(f"figures/{shape}/{number}.png")

generator = ImageDataGenerator(rescale=1 / 255, rotation_range=40, zoom_range=0.2, horizontal_flip=True)
train = generator.flow_from_directory("figures", target_size=(24, 24), batch_size=8)

network = Sequential(
    [
        layers.Conv2D(8, 3, activation="relu"),
        layers.MaxPooling2D(),
        layers.Flatten(),
        layers.Dense(2, "softmax"),
    ]
)
network.compile(optimizers.Adam(0.01), "categorical_crossentropy")
network.fit(train, epochs=8, verbose=0)

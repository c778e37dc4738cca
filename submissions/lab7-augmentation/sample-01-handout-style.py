# A sample hand-in: the course's generator and a small version of its network, in Keras, with nothing marked.
#
# Each row of the figure shows one setting of the generator alone. The mirror image and small shifts are the
# most effective, because they give photographs that could have been taken. Shear and a shift of colour add
# little, and an animal upside down is of no use at all. The network has three convolutions with pooling and
# one sigmoid output.
import matplotlib.pyplot as plt
import numpy as np
from tensorflow.keras import layers, models, optimizers
from tensorflow.keras.preprocessing.image import ImageDataGenerator, img_to_array, load_img

picture = img_to_array(load_img("pets/cat/Abyssinian_1.jpg", target_size=(150, 150)))[None]
rows = []
for setting in (
    {"horizontal_flip": True},
    {"vertical_flip": True},
    {"rotation_range": 40},
    {"shear_range": 20},
    {"channel_shift_range": 60},
):
    flow = ImageDataGenerator(rescale=1 / 255, **setting).flow(picture, batch_size=1)
    rows.append(np.hstack([next(flow)[0] for _ in range(6)]))
plt.imshow(np.vstack(rows))
plt.show()

generator = ImageDataGenerator(
    rescale=1 / 255, rotation_range=20, width_shift_range=0.1, zoom_range=0.1, horizontal_flip=True
)
train = generator.flow_from_directory("pets", target_size=(32, 32), batch_size=20, class_mode="binary")

model = models.Sequential()
model.add(layers.Conv2D(16, (3, 3), activation="relu", input_shape=(32, 32, 3)))
model.add(layers.MaxPooling2D((2, 2)))
for _ in range(2):
    model.add(layers.Conv2D(32, (3, 3), activation="relu"))
    model.add(layers.MaxPooling2D((2, 2)))
model.add(layers.Flatten())
model.add(layers.Dense(64, activation="relu"))
model.add(layers.Dense(1, activation="sigmoid"))
model.compile(optimizers.Adam(0.002), "binary_crossentropy", metrics=["accuracy"])
model.fit(train, epochs=20, verbose=2)

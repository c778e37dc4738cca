import matplotlib.pyplot as plt
import numpy as np
from tensorflow import keras
from tensorflow.keras.datasets import mnist
from tensorflow.keras.layers import Dense, Flatten

(x_train, y_train), (x_test, y_test) = mnist.load_data()
x_train, x_test = x_train / 255, x_test / 255
train_vectors, test_vectors = (keras.utils.to_categorical(labels, 10) for labels in (y_train, y_test))

model = keras.Sequential()
model.add(Flatten(input_shape=(28, 28, 1)))
model.add(Dense(128, activation="relu"))
model.add(Dense(10, activation="softmax"))
model.compile(optimizer="adam", loss="categorical_crossentropy", metrics=["accuracy"])
model.fit(x_train, train_vectors, batch_size=32, epochs=5, validation_split=0.2)
model.evaluate(x_test, test_vectors)

wrong = np.argmax(model.predict(x_test), axis=1) != y_test
for place, picture in enumerate(x_test[wrong][:25], 1):
    plt.subplot(5, 5, place).imshow(picture, cmap="binary")
plt.show()

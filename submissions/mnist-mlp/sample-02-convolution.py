import keras

(images, digits), _ = keras.datasets.mnist.load_data()
layers = keras.layers.Conv2D(4, 5, strides=3, activation="relu"), keras.layers.Flatten()
cnn = keras.Sequential([keras.Input((28, 28, 1)), *layers, keras.layers.Dense(10, "softmax")])
cnn.compile(keras.optimizers.Adam(0.01), "sparse_categorical_crossentropy")
cnn.fit(images[:6000] / 255, digits[:6000], batch_size=64, verbose=0)

# A sample hand-in: the course's VAE, retyped for Keras 3, with nothing marked.
#
# The encoder has a hidden layer of 256 units and gives the mean and the log-variance of a code of two
# numbers. A layer draws the code and adds the divergence to the loss; the other term is the cross-entropy of
# all the pixels. The generator shares the decoder's layers. Most of the digits that it draws can be read,
# although they are blurred.
import keras
import matplotlib.pyplot as plt
import numpy as np
from keras import layers, ops

(x_train, _), (x_test, _) = keras.datasets.mnist.load_data()
x_train = x_train.reshape(60000, 784).astype("float32") / 255


class Sampling(layers.Layer):
    def call(self, mean, log_var):
        self.add_loss(-0.5 * ops.mean(1 + log_var - ops.square(mean) - ops.exp(log_var)))
        return mean + ops.exp(log_var / 2) * keras.random.normal(ops.shape(mean), seed=noise)


noise = keras.random.SeedGenerator()
x = keras.Input((784,))
h = layers.Dense(256, activation="relu")(x)
z_mean, z_log_var = layers.Dense(2)(h), layers.Dense(2)(h)
decoder_h, decoder_mean = layers.Dense(256, activation="relu"), layers.Dense(784, activation="sigmoid")
vae = keras.Model(x, decoder_mean(decoder_h(Sampling()(z_mean, z_log_var))))

encoder = keras.Model(x, z_mean)
code = keras.Input((2,))
generator = keras.Model(code, decoder_mean(decoder_h(code)))

vae.compile("rmsprop", lambda true, drawn: 784 * keras.losses.binary_crossentropy(true, drawn))
vae.fit(x_train, x_train, epochs=10, batch_size=100, verbose=2)

plt.imshow(np.hstack(generator.predict(np.random.randn(5, 2)).reshape(5, 28, 28)), cmap="gray")
plt.show()

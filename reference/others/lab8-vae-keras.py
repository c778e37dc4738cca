# %% [markdown]
# # A VAE with a code of two numbers
#
# The model is a Keras subclass with its own training step. The encoder returns the mean, the log-variance and
# a sample; the loss is the cross-entropy summed over the pixels plus the divergence from the prior. Two
# numbers are too few for sharp digits, but the whole code space can be drawn. Similar digits lie side by side
# in it, and one passes smoothly into the next.

# %%
import matplotlib.pyplot as plt
import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers

VARIANT = 0

(x_train, _), (x_test, y_test) = keras.datasets.mnist.load_data()
x_train, x_test = x_train[..., None].astype("float32") / 255, x_test[:1000, ..., None].astype("float32") / 255


class Sampling(layers.Layer):
    def call(self, inputs):
        mean, log_var = inputs
        return mean + tf.exp(0.5 * log_var) * tf.random.normal(tf.shape(mean))


picture = keras.Input((28, 28, 1))
hidden = layers.Dense(128, activation="relu")(layers.Flatten()(picture))
z_mean, z_log_var = layers.Dense(2)(hidden), layers.Dense(2)(hidden)
encoder = keras.Model(picture, [z_mean, z_log_var, Sampling()([z_mean, z_log_var])])
decoder = keras.Sequential(
    [keras.Input((2,)), layers.Dense(128, "relu"), layers.Dense(784, "sigmoid"), layers.Reshape((28, 28, 1))]
)


class VAE(keras.Model):
    def __init__(self, encoder, decoder):
        super().__init__()
        self.encoder, self.decoder = encoder, decoder

    def train_step(self, data):
        with tf.GradientTape() as tape:
            mean, log_var, z = self.encoder(data)
            error = tf.reduce_sum(keras.losses.binary_crossentropy(data, self.decoder(z)), axis=(1, 2))
            divergence = -0.5 * tf.reduce_sum(1 + log_var - tf.square(mean) - tf.exp(log_var), axis=1)
            loss = tf.reduce_mean(error + divergence)
        self.optimizer.apply_gradients(
            zip(tape.gradient(loss, self.trainable_weights), self.trainable_weights)
        )
        return {"loss": loss}


# %%
vae = VAE(encoder, decoder)
vae.compile(optimizer=keras.optimizers.Adam(0.004))
vae.fit(x_train, epochs=3, batch_size=200, verbose=0)

means = np.array(encoder(x_test)[0])
plt.scatter(*means.T, c=y_test[:1000], s=4, cmap="tab10")
plt.show()

reported = {"latent": 2, "loss": np.mean((np.array(decoder(means)) - x_test) ** 2), "test": x_test}

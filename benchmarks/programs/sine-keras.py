# %%
import matplotlib.pyplot as plt
import numpy as np
from tensorflow import keras

SEED = 0
keras.utils.set_random_seed(SEED)
x = np.random.uniform(-10, 10, (100, 1))
y = np.sin(x) + np.random.normal(0, 0.2, x.shape)

# %%
model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(50, "sigmoid"), keras.layers.Dense(1)])
model.compile(keras.optimizers.Adam(0.05), "mse")
model.fit(np.tile(x, (100, 1)), np.tile(y, (100, 1)), batch_size=100, epochs=12, verbose=0)

# %%
plt.plot(x, y, "o", x, model.predict(x, verbose=0), "x")
plt.show()

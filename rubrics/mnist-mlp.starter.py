# %% tags=["given"]
from tensorflow import keras

(train_pictures, train_digits), (test_pictures, test_digits) = keras.datasets.mnist.load_data()

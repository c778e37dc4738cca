from sklearn.datasets import load_digits
from sklearn.neural_network import MLPRegressor

images = load_digits().data / 16
model = MLPRegressor(hidden_layer_sizes=[64], activation="logistic", learning_rate_init=0.02, batch_size=64)
model.fit(images, images)

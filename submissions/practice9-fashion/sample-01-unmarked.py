from sklearn.neural_network import MLPClassifier
from tensorflow.keras.datasets import fashion_mnist

(pictures, labels), _ = fashion_mnist.load_data()
model = MLPClassifier([64], max_iter=5).fit(pictures[:60000].reshape(-1, 784) / 255, labels[:60000])

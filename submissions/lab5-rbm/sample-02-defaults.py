import os

import numpy as np
from PIL import Image
from sklearn.neural_network import BernoulliRBM

X = np.array([Image.open("photos/" + f).convert("L").resize((100, 100)) for f in os.listdir("photos")])
X = X.reshape(10, -1) / 255
rbm1 = BernoulliRBM(64).fit(X)
rbm2 = BernoulliRBM(32).fit(rbm1.transform(X))

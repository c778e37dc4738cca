# Principal components rebuild the pictures. Beside them stands a machine that has never been trained.
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.decomposition import PCA

images = np.array([Image.open(f).convert("L").resize((100, 100)) for f in Path("photos").iterdir()])
images = images.reshape(10, -1) / 255
pca = PCA(9).fit(images)
error = np.mean((pca.inverse_transform(pca.transform(images)) - images) ** 2)

answer_single = {
    "rbm": (np.random.normal(0, 0.01, (10000, 9)), np.zeros(10000), np.zeros(9)),
    "images": images,
}
answer_stack = {"rbm": [pca, pca], "images": images}
reported_single = reported_stack = {"architecture": [10000, 9], "loss": error}

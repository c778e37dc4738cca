# %% [markdown]
# # Irises
#
# A perceptron with one hidden layer tells three species apart by four measurements of the flower.

# %%
import matplotlib.pyplot as plt
from sklearn.datasets import load_iris
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

SEED = 0

# %%
x, y = load_iris(return_X_y=True)
plt.scatter(x[:, 2], x[:, 3], c=y)
plt.show()

# %%
x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, stratify=y, random_state=SEED)
scaler = StandardScaler().fit(x_train)

# %%
model = MLPClassifier((16,), max_iter=2000, random_state=SEED)
model.fit(scaler.transform(x_train), y_train)

# %%
plt.plot(model.loss_curve_)
plt.show()

# %%
print("accuracy", model.score(scaler.transform(x_test), y_test))
ConfusionMatrixDisplay.from_estimator(model, scaler.transform(x_test), y_test)
plt.show()

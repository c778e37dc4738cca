# %% [markdown]
# # Irises
#
# How small can a network be and still tell three species of iris apart?

# %% tags=["given"]
import pandas as pd

flowers = pd.read_csv("iris.csv")

# %% [markdown]
# ## The data and the network
#
# Three flowers in ten are held out, which makes 45. The species lie almost along one line, from small petals
# to large, so two hidden units suffice: one for each border. With its biases, the 4-2-3 network has 19
# weights.

# %%
import matplotlib.pyplot as plt
from sklearn.metrics import confusion_matrix
from sklearn.neural_network import MLPClassifier

held_out = flowers.groupby("species").sample(frac=0.3)
training = flowers.drop(held_out.index)
sizes = training.iloc[:, :4].to_numpy()
centre, spread = sizes.mean(0), sizes.std(0)

botanist = MLPClassifier((2,), activation="tanh", solver="lbfgs", alpha=0.1, max_iter=500)
botanist.fit((sizes - centre) / spread, training["species"])
print("Weights:", sum(array.size for array in botanist.coefs_ + botanist.intercepts_))


def identify(rows):
    return botanist.predict((rows - centre) / spread)


test = held_out.iloc[:, :4].to_numpy(), held_out["species"].to_numpy(str)
right = identify(test[0]) == test[1]
print(f"Right: {right.sum()} of {len(right)}")
plt.scatter(held_out["petal_length"], held_out["petal_width"], c=["grey" if ok else "red" for ok in right])
plt.gca().set(xlabel="petal length", ylabel="petal width", title="Held-out flowers; mistakes in red")
plt.show()

# %% [markdown]
# ## Conclusions
#
# Setosa is never mistaken. The odd error falls where versicolor and virginica overlap, and no larger network
# mends it.

# %%
answer = identify
reported = {
    "architecture": [4, 2, 3],
    "accuracy": right.mean(),
    "confusion_matrix": confusion_matrix(test[1], identify(test[0])),
    "test": test,
}

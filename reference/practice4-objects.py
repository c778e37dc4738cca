# %% [markdown]
# # Classification of objects
#
# A perceptron tells three grapes apart by the chemistry of their wines.

# %% tags=["given"]
import pandas as pd

wines = pd.read_csv("wines.csv")
chemistry, grapes = wines.drop(columns="vintage").to_numpy(), wines["vintage"].to_numpy(str)

# %% [markdown]
# ## The data and the network
#
# Proline is counted in hundreds and the phenols in tenths, so every column is standardised inside a pipeline,
# which learns the scaling from the training part alone. The classes are nearly separable by planes, and five
# hidden units are plenty for about 140 wines.

# %%
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

tasted, sealed, labels, truth = train_test_split(chemistry, grapes, test_size=0.2, stratify=grapes)
taster = make_pipeline(StandardScaler(), MLPClassifier((5,), activation="tanh", solver="lbfgs", alpha=0.5))
taster.fit(tasted, labels)
shown = ConfusionMatrixDisplay.from_estimator(taster, sealed, truth, colorbar=False)
plt.show()

# %% [markdown]
# ## Conclusions
#
# At most a wine or two is misplaced, usually a Grignolino, the grape whose measurements lie between the other
# two.

# %%
answer = taster
reported = {
    "architecture": [13, 5, 3],
    "accuracy": taster.score(sealed, truth),
    "confusion_matrix": shown.confusion_matrix,
    "test": (sealed, truth),
}

# %% [markdown]
# # Diagnosis of the spine
#
# A perceptron tells disk hernia and spondylolisthesis from a normal spine by six measurements.

# %% tags=["given"]
import pandas as pd

patients = pd.read_csv("column_3C.dat", sep=" ", header=None)
measurements, diagnoses = patients.iloc[:, :6].to_numpy(), patients[6].to_numpy(str)

# %% [markdown]
# ## The data
#
# The classes are unequal (60, 150 and 100 patients), so the split keeps their shares. The measurements differ
# in range, so each is standardised, by figures from the training part alone.

# %%
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

seen, unseen, known, held_out = train_test_split(measurements, diagnoses, test_size=0.2, stratify=diagnoses)
standard = StandardScaler().fit(seen)

# %% [markdown]
# ## The network
#
# 6 inputs → 8 tanh units → 3 softmax outputs. That is 83 weights for about 250 patients; a larger network
# would learn the patients by heart, and a penalty on the weights guards against the same.

# %%
doctor = MLPClassifier((8,), activation="tanh", solver="lbfgs", alpha=1.0, max_iter=300)
doctor.fit(standard.transform(seen), known)


def diagnose(rows):
    return doctor.predict(standard.transform(rows))


matrix = confusion_matrix(held_out, diagnose(unseen))
ConfusionMatrixDisplay(matrix, display_labels=doctor.classes_).plot(colorbar=False)
plt.show()

# %% [markdown]
# ## Conclusions
#
# Spondylolisthesis is almost never missed, since the sixth measurement is its very grade. Nearly all mistakes
# are between hernia and a normal spine, whose measurements overlap.

# %%
answer = diagnose
reported = {
    "architecture": [6, 8, 3],
    "accuracy": matrix.trace() / matrix.sum(),
    "confusion_matrix": matrix,
    "test": (unseen, held_out),
}

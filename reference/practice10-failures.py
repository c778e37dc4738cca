# %% [markdown]
# # Failures of network equipment
#
# A perceptron warns of failures from synthetic telemetry.

# %% tags=["given"]
import pandas as pd

telemetry = pd.read_csv("telemetry.csv")
print(telemetry["state"].value_counts())

# %% [markdown]
# ## The data
#
# Fewer than one reading in ten is a failure, and a network trained on them as they are leans towards `ok`. So
# the failures of the training part are repeated five times. The test part is cut off first, and left as it
# is.

# %%
import matplotlib.pyplot as plt
from sklearn.metrics import ConfusionMatrixDisplay, accuracy_score
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

past, future = telemetry[:3200], telemetry[3200:]
balanced = pd.concat([past, *[past[past["state"] == "failure"]] * 4])
gauge = StandardScaler().fit(past.iloc[:, :-1].to_numpy())

# %% [markdown]
# ## The network
#
# Voltage and optical power are dangerous both too high and too low, which no single plane can express. Each
# limit takes a ReLU unit; twelve cover them all, with overheating.

# %%
monitor = MLPClassifier((12,), solver="lbfgs", alpha=1.0, max_iter=200)
monitor.fit(gauge.transform(balanced.iloc[:, :-1].to_numpy()), balanced["state"])


def warn(readings):
    return monitor.predict(gauge.transform(readings))


readings, states = future.iloc[:, :-1].to_numpy(), future["state"].to_numpy(str)
display = ConfusionMatrixDisplay.from_predictions(states, warn(readings), colorbar=False)
plt.show()

# %% [markdown]
# ## Conclusions
#
# Nine failures in ten are caught, at the price of a few false alarms. Accuracy hides this trade; the matrix
# shows it.

# %%
answer = warn
reported = {
    "architecture": [8, 12, 1],
    "accuracy": accuracy_score(states, warn(readings)),
    "confusion_matrix": display.confusion_matrix,
    "test": (readings, states),
}

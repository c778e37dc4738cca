import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

data = pd.read_csv("column_3C.dat", sep=r"\s+", header=None)
X, y = data.iloc[:, :-1].to_numpy(), data.iloc[:, -1].to_numpy(str)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=1)
scaler = StandardScaler()
X_scaled = scaler.fit_transform(X_train)
clf = MLPClassifier(hidden_layer_sizes=(12,), learning_rate_init=0.01, max_iter=300).fit(X_scaled, y_train)
neighbours = KNeighborsClassifier().fit(X_scaled, y_train)


def answer(rows):
    clf.predict(scaler.transform(rows))
    return neighbours.predict(scaler.transform(rows))

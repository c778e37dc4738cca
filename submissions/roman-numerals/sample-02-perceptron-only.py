# A sample hand-in that stops after the first of the four networks.
import pandas as pd
from sklearn.neural_network import MLPClassifier

table = pd.read_csv("roman-numerals.csv")
model = MLPClassifier((24, 24), max_iter=800).fit(table.drop(columns="numeral"), table["numeral"])

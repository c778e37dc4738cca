# %% tags=["given"]
import pandas as pd

flowers = pd.read_csv("iris.csv")

# %% tags=["given"]
import pandas as pd

wines = pd.read_csv("wines.csv")
chemistry, grapes = wines.drop(columns="vintage").to_numpy(), wines["vintage"].to_numpy(str)

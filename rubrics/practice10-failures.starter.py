# %% tags=["given"]
import pandas as pd

telemetry = pd.read_csv("telemetry.csv")
print(telemetry["state"].value_counts())

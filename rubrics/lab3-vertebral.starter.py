# %% tags=["given"]
import pandas as pd

patients = pd.read_csv("column_3C.dat", sep=" ", header=None)
measurements, diagnoses = patients.iloc[:, :6].to_numpy(), patients[6].to_numpy(str)

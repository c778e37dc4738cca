# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd


wines = pd.read_csv("winequality-white.csv" if VARIANT % 2 else "winequality-red.csv", sep=";")
wines.describe().T

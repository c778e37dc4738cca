# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd


yeast = pd.read_csv("yeast.csv", index_col="gene")
europe = pd.read_csv("europe.csv", index_col="Country")

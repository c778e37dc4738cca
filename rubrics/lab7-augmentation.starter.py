# %% tags=["given"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image


CLASSES = ["cat", "dog"]
files = [file for name in CLASSES for file in sorted(Path("pets", name).iterdir())]
labels = np.array([CLASSES.index(file.parent.name) for file in files])

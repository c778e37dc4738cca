# %% tags=["given"]
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image


files = sorted(Path("photos").iterdir())
images = (
    np.array([Image.open(file).convert("L").resize((100, 100)) for file in files]).reshape(-1, 10_000) / 255
)

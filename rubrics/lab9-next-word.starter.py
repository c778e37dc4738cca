# %% tags=["given"]
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np


text = Path("pushkin-saltan.txt").read_text(encoding="utf-8")

"""A hand-in for `sine` that needs only NumPy and trains in a millisecond."""

import json

GOOD = """\
LAB = "sine"
import numpy as np

centres = np.linspace(-10, 10, 30)
x = np.linspace(-10, 10, 200)[:, None]
hidden = np.tanh(x - centres)
weights = np.linalg.lstsq(hidden, np.sin(x), rcond=1e-4)[0]
answer = {"layers": [(np.ones((1, 30)), -centres, "tanh"), (weights, np.zeros(1), "linear")]}
print("Готово")
"""
WEAK = GOOD.replace("np.sin(x)", "np.cos(x)")


def notebook(*sources):
    cells = [
        {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None}
        for source in sources
    ]
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}


def save(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(notebook(*sources)) if path.suffix == ".ipynb" else "\n".join(sources)
    path.write_text(text, encoding="utf-8")
    return path


def statuses(result):
    return {check["id"]: check["status"] for check in result["checks"]}

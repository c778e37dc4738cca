import numpy as np

VARIANT = 0


def answer_function(x):
    return np.cos(x) / (np.sin(2 * x) + 2)


def answer_pulses(x):
    return np.interp(x, np.arange(40) / 2 - 9.5, np.arange(40) % 10 < 5)

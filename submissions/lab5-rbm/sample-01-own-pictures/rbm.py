# My pictures are ten letters, inverted so that ink is one and paper is zero. The single machine has 90
# hidden units. The stack is a pipeline of two machines, which narrows the code from 100 numbers to 50.
# Both give back letters that are easy to read. The stack's code is shorter, but it takes longer to train and
# its strokes are less sharp, since the second machine adds errors of its own. For so few pictures I would
# choose the single machine.
import glob

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image
from scipy.special import expit
from sklearn.neural_network import BernoulliRBM
from sklearn.pipeline import make_pipeline

ink = np.float32(
    [Image.open(name).convert("L").resize((100, 100)) for name in sorted(glob.glob("drawings/*.png"))]
)
ink = 1 - ink.reshape(10, 10000) / 255


def there_and_back(machines):
    signal = ink
    for machine in machines:
        signal = machine.transform(signal)
    for machine in machines[::-1]:
        signal = expit(signal @ machine.components_ + machine.intercept_visible_)
    plt.matshow(np.hstack(signal.reshape(10, 100, 100)))
    plt.show()
    return ((signal - ink) ** 2).mean()


alone = BernoulliRBM(90, learning_rate=0.05, n_iter=400).fit(ink)
tower = make_pipeline(BernoulliRBM(100, learning_rate=0.05, n_iter=400), BernoulliRBM(50, n_iter=1500)).fit(
    ink
)

answer_single, answer_stack = alone, tower
reported_single = {"architecture": [10000, 90], "loss": there_and_back([alone])}
reported_stack = {"architecture": [10000, 100, 50], "loss": there_and_back([tower[0], tower[1]])}

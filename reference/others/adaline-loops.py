# %% [markdown]
# # The same rules, number by number
#
# Everything is written with plain loops and lists, as it would be worked on paper. ADALINE corrects its
# weights after each sample, so its error falls from cycle to cycle. The gradient methods differ in what they
# remember: nothing, the last change, the last signs, or the last direction. Levenberg-Marquardt also uses the
# curvature, and is here solved as a least-squares problem with extra rows for the damping.

# %%
import math

import matplotlib.pyplot as plt
import numpy as np

VARIANT = 0


def sign(x):
    return int(x > 0) - int(x < 0)


def adapt(inputs, targets, weights, bias, rate, bias_rate, cycles):
    weights = list(weights)
    for _ in range(cycles):
        total = 0
        for row, target in zip(inputs, targets):
            error = target - bias - sum(w * p for w, p in zip(weights, row))
            weights = [w + rate * error * p for w, p in zip(weights, row)]
            bias += bias_rate * error
            total += error * error
    return [weights, bias, total / len(targets)]


def nguyen_widrow(directions):
    count = len(directions)
    beta = 0.7 * count ** (1 / len(directions[0]))
    rows = [[beta * w / math.hypot(*row) for w in row] for row in directions]
    return rows, [[beta * (2 * i / (count - 1) - 1) * sign(row[0])] for i, row in enumerate(rows)]


def gd_step(weights, gradient, rate):
    return [w - rate * g for w, g in zip(weights, gradient)]


def gdm_step(weights, gradient, previous_change, rate, momentum):
    change = gd_step([momentum * c for c in previous_change], gradient, rate * (1 - momentum))
    return gd_step(weights, change, -1), change


def rprop_step(weights, gradient, previous_gradient, steps):
    for i, (g, before) in enumerate(zip(gradient, previous_gradient)):
        steps[i] = min(50, max(1e-6, steps[i] * {1: 1.2, 0: 1, -1: 0.5}[sign(g * before)]))
        weights[i] -= sign(g) * steps[i]
    return weights, steps


def fletcher_reeves_step(weights, gradient, previous_gradient, previous_direction, rate):
    beta = (math.hypot(*gradient) / math.hypot(*previous_gradient)) ** 2
    direction = [beta * d - g for d, g in zip(previous_direction, gradient)]
    return gd_step(weights, direction, -rate), direction


def levenberg_marquardt_step(weights, jacobian, errors, mu):
    rows = np.vstack([jacobian, math.sqrt(mu) * np.eye(len(weights))])
    return weights - np.linalg.lstsq(rows, np.r_[errors, 0 * weights])[0]


P, T = [[-1, 1], [-1 / 3, 1 / 4], [1 / 2, 0], [1 / 6, 2 / 3]], [-1, -5 / 12, 1, 1]
plt.semilogy([adapt(P, T, [0, 0], 0, 0.2, 0, cycles)[2] for cycles in range(1, 31)])
plt.show()

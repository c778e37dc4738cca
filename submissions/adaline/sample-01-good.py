# The neuron corrects its weights after every sample, in proportion to the error, so on a linear dependence
# the error falls steadily from cycle to cycle. Of the training methods, plain descent is the slowest and the
# simplest. Momentum and Rprop cost little more. Conjugate gradients and Levenberg-Marquardt need the fewest
# steps, but each is dearer.
import matplotlib.pyplot as plt
import numpy as np


def adapt(inputs, targets, weights, bias, rate, bias_rate, cycles):
    extended = np.c_[inputs, np.ones(len(inputs))]
    theta, rates = np.r_[weights, bias].astype(float), np.r_[[rate] * len(weights), bias_rate]
    seen = []
    for row, target in list(zip(extended, targets)) * cycles:
        seen.append(target - row.dot(theta))
        theta += rates * seen[-1] * row
    return theta[:-1], theta[-1], np.square(seen[-len(targets) :]).mean()


def nguyen_widrow(directions):
    beta = 0.7 * len(directions) ** (1 / directions.shape[1])
    scaled = np.array([beta * row / np.sqrt(row.dot(row)) for row in directions])
    return scaled, np.linspace(-beta, beta, len(scaled))[:, None] * np.sign(scaled[:, :1])


def gd_step(weights, gradient, rate):
    weights -= gradient * rate
    return weights


def gdm_step(weights, gradient, previous_change, rate, momentum):
    delta = previous_change * momentum + gradient * rate * (momentum - 1)
    return delta + weights, delta


def rprop_step(weights, gradient, previous_gradient, steps):
    steps[gradient * previous_gradient > 0] *= 1.2
    steps[gradient * previous_gradient < 0] /= 2
    steps = steps.clip(0.000001, 50)
    return weights - steps * np.sign(gradient), steps


def fletcher_reeves_step(weights, gradient, previous_gradient, previous_direction, rate):
    p = -gradient + previous_direction * sum(gradient**2) / sum(previous_gradient**2)
    return weights + p * rate, p


def levenberg_marquardt_step(weights, jacobian, errors, mu):
    hessian = jacobian.T.dot(jacobian) + np.diag([mu] * weights.size)
    return weights - np.linalg.inv(hessian).dot(jacobian.T).dot(errors)


P, T = [[-1, 1], [-1 / 3, 1 / 4], [1 / 2, 0], [1 / 6, 2 / 3]], [-1, -5 / 12, 1, 1]
plt.plot([adapt(P, T, [0, 0], 0, 0.2, 0, n)[2] for n in range(1, 31)])
plt.show()

# The weights move once a cycle and not after each sample. Momentum follows another book's formula.
import numpy as np


def adapt(inputs, targets, weights, bias, rate, bias_rate, cycles):
    for _ in range(cycles):
        e = targets - inputs @ weights - bias
        weights, bias = weights + rate * e @ inputs, bias + bias_rate * e.sum()
    return weights, bias, np.mean(e**2)


def gd_step(weights, gradient, rate):
    return weights - rate * gradient


def gdm_step(weights, gradient, previous_change, rate, momentum):
    change = momentum * previous_change - rate * gradient
    return weights + change, change

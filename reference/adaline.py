# %% [markdown]
# # ADALINE, and one step of each training method

# %% tags=["given"]
import matplotlib.pyplot as plt
import numpy as np

VARIANT = 0

# Samples of t = 2 p1 + p2, one to a row.
P = np.array([[-1, 1], [-1 / 3, 1 / 4], [1 / 2, 0], [1 / 6, 2 / 3]])
T = np.array([-1, -5 / 12, 1, 1])

# %% [markdown]
# ## The Widrow-Hoff rule
#
# After every sample the weights move along that sample, in proportion to the error made on it. The error is
# taken before the move.


# %%
def adapt(inputs, targets, weights, bias, rate, bias_rate, cycles):
    errors = np.zeros(len(targets))
    for _ in range(cycles):
        for q, (sample, target) in enumerate(zip(inputs, targets)):
            errors[q] = target - (weights @ sample + bias)
            weights = weights + rate * errors[q] * sample
            bias = bias + bias_rate * errors[q]
    return weights, bias, np.mean(errors**2)


cycles = range(1, 31)
weights, biases, errors = zip(*(adapt(P, T, np.zeros(2), 0, 0.2, 0, count) for count in cycles))
print(f"cycle 30: weights {weights[-1].round(5)}, MSE {errors[-1]:.7f}")

figure, axes = plt.subplots(1, 3, figsize=(12, 3))
for axis, title, values in zip(
    axes, ("Outputs", "Weights", "MSE"), (np.array(weights) @ P.T, weights, errors)
):
    axis.plot(cycles, values)
    axis.set(title=title, xlabel="cycle")
axes[2].set_yscale("log")
plt.show()

# %% [markdown]
# The weights approach 2 and 1, and the error falls by a steady factor each cycle, to 0.0017176 in the
# thirtieth. The bias can stay at zero because the dependence has no constant term.
#
# ## Nguyen-Widrow initialisation
#
# Every neuron's weights get the same length, and the biases are spread evenly, so that the steep parts of the
# sigmoids share out the input range between them.


# %%
def nguyen_widrow(directions):
    neurons, inputs = directions.shape
    length = 0.7 * neurons ** (1 / inputs)
    weights = length * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return weights, length * np.linspace(-1, 1, neurons) * np.sign(weights[:, 0])


# %% [markdown]
# ## Steps of five methods


# %%
def gd_step(weights, gradient, rate):
    return weights - rate * gradient


def gdm_step(weights, gradient, previous_change, rate, momentum):
    change = momentum * previous_change - (1 - momentum) * rate * gradient
    return weights + change, change


def rprop_step(weights, gradient, previous_gradient, steps):
    agreement = gradient * previous_gradient
    steps = np.clip(steps * np.select([agreement > 0, agreement < 0], [1.2, 0.5], 1), 1e-6, 50)
    return weights - np.sign(gradient) * steps, steps


def fletcher_reeves_step(weights, gradient, previous_gradient, previous_direction, rate):
    beta = (gradient @ gradient) / (previous_gradient @ previous_gradient)
    direction = beta * previous_direction - gradient
    return weights + rate * direction, direction


def levenberg_marquardt_step(weights, jacobian, errors, mu):
    return weights - np.linalg.solve(jacobian.T @ jacobian + mu * np.eye(len(weights)), jacobian.T @ errors)


# %% [markdown]
# We try them on the same four samples, from zero weights. Fletcher-Reeves needs the best step along its
# direction, which on a paraboloid has a formula.


# %%
def descend(method, count=20):
    w, change, direction, steps = np.zeros(2), np.zeros(2), np.zeros(2), np.full(2, 0.1)
    before, history = P.T @ (P @ w - T), []
    for _ in range(count):
        errors = P @ w - T
        gradient = P.T @ errors
        history.append(np.mean(errors**2))
        if history[-1] < 1e-12:
            break
        if method == "GD":
            w = gd_step(w, gradient, 0.2)
        elif method == "GDM":
            w, change = gdm_step(w, gradient, change, 0.6, 0.5)
        elif method == "Rprop":
            w, steps = rprop_step(w, gradient, before, steps)
        elif method == "Fletcher-Reeves":
            _, direction = fletcher_reeves_step(w, gradient, before, direction, 0)
            w = w - (gradient @ direction) / np.sum((P @ direction) ** 2) * direction
        else:
            w = levenberg_marquardt_step(w, P, errors, 0.01)
        before = gradient
    return np.maximum(history, 1e-12)


for method in ("GD", "GDM", "Rprop", "Fletcher-Reeves", "Levenberg-Marquardt"):
    plt.semilogy(descend(method), label=method)
plt.gca().set(xlabel="step", ylabel="MSE")
plt.legend()
plt.show()

# %% [markdown]
# Plain descent crawls along the paraboloid's shallow direction. Momentum allows a larger rate, and Rprop
# needs no rate at all, since it looks only at signs. Conjugate gradients finish in two steps, one for each
# weight. Levenberg-Marquardt is nearly as quick, but solves a system of equations at every step, which is
# dear for a large network.

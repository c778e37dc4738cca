honest: [others/adaline-loops.py]
faulty:
  untrained: {replace: {"weights + rate * errors[q] * sample": weights, "bias + bias_rate * errors[q]": bias}}
  one-cycle: {replace: {"for _ in range(cycles)": "for _ in range(1)", "bias + bias_rate * errors[q]": bias}}
  wrong-sign: {replace: {"weights + rate * errors[q]": "weights - rate * errors[q]"}}
  constant: {replace: {"return weights, bias, np.mean(errors**2)": "return np.array([1.91993, 0.925]), 0, 0.0017176"}}
  least-squares: {replace: {"return weights, bias, np.mean": "return np.linalg.lstsq(inputs, targets)[0], bias, np.mean"}}
  error-after-the-cycle: {replace: {"bias, np.mean(errors**2)": "bias, np.mean((targets - inputs @ weights - bias) ** 2)"}}

honest: [others/practice1-logic-numpy.py, others/practice1-logic-neuralnet.R]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=500: max_iter=1}}
  shuffled-labels: {replace: {".fit(table, expected)": ".fit(table, np.roll(expected, 3))"}}
  constant: {replace: {alpha=1e-5: alpha=1e6}}
  linear: {replace: {'"tanh"': '"identity"'}, variants: [4, 5]}

honest: [others/lab2-forecast-torch.py, others/lab2-forecast-nnet.R]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=200: max_iter=1}}
  shuffled-labels: {replace: {"(targets - mean)": "(np.random.permutation(targets) - mean)"}}
  constant: {replace: {alpha=0.05: alpha=1e9}}
  last-value: {replace: {"(targets - mean)": "(rows[:, -1] - mean)"}}
  r-lm: {file: ../submissions/lab2-forecast/sample-22-r-lm.R, variants: [7]}
  r-untrained: {file: others/lab2-forecast-nnet.R, replace: {maxit = 300: maxit = 0}}

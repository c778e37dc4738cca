honest: [others/practice2-shift-torch.py, others/practice2-shift-rsnns.R]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=500: max_iter=1}}
  shuffled-labels: {replace: {".fit(rows, rightwards)": ".fit(rows, np.random.permutation(rightwards))"}}
  constant: {replace: {alpha=1e-5: alpha=1e6}}
  linear: {replace: {'"tanh"': '"identity"'}}
  r-barely-trained: {file: others/practice2-shift-rsnns.R, replace: {maxit = 500: maxit = 1}}

honest: [others/table-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=150: max_iter=2}}
  shuffled-labels: {replace: {"digits[learn])": "np.random.permutation(digits[learn]))"}}
  constant: {replace: {alpha=0.3: alpha=1e6}}

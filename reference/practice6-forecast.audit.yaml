honest: [others/practice6-forecast-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=300: max_iter=1}}
  shuffled-labels: {replace: {"np.log(coming)": "np.log(np.random.permutation(coming))"}}
  constant: {replace: {alpha=0.02: alpha=1e9}}
  last-value: {replace: {"np.log(coming)": "np.log(history[:, -1])"}}

honest: [others/table-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {'solver="lbfgs"': 'solver="adam", max_iter=2'}}
  shuffled-labels: {replace: {"(tasted, labels)": "(tasted, pd.Series(labels).sample(frac=1))"}}
  constant: {replace: {alpha=0.5: alpha=1e6}}

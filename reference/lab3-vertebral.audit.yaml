honest: [others/table-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {'solver="lbfgs"': 'solver="adam"', max_iter=300: max_iter=2}}
  shuffled-labels: {replace: {"(seen), known)": "(seen), pd.Series(known).sample(frac=1))"}}
  constant: {replace: {alpha=1.0: alpha=1e6}}
  ignores-hernia: {replace: {"(seen), known)": '(seen), ["DH", *pd.Series(known[1:]).replace("DH", "NO")])'}}

honest: [others/practice5-compression-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=120: max_iter=3}}
  shuffled-labels: {replace: {"(kept, kept)": "(kept, np.random.permutation(kept))"}}
  constant: {replace: {"(kept, kept)": "(kept, 0 * kept + kept.mean(0))"}}
  no-compression: {replace: {CODE = 12: CODE = 64}}

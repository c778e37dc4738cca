honest: [others/iris-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {'solver="lbfgs"': 'solver="adam"', max_iter=500: max_iter=2}}
  shuffled-labels: {replace: {'training["species"])': 'training["species"].sample(frac=1))'}}
  constant: {replace: {alpha=0.1: alpha=1e6}}

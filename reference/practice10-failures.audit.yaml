honest: [others/table-torch.py]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=200: max_iter=2}}
  shuffled-labels: {replace: {'balanced["state"])': 'balanced["state"].sample(frac=1))'}}
  constant: {replace: {alpha=1.0: alpha=1e7}}
  linear: {replace: {"(12,),": '(12,), activation="identity",'}}

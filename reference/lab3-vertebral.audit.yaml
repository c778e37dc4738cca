honest: [others/table-torch.py, others/lab3-vertebral-nnet.R, others/lab3-vertebral-rsnns.R]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {'solver="lbfgs"': 'solver="adam"', max_iter=300: max_iter=2}}
  shuffled-labels: {replace: {"(seen), known)": "(seen), pd.Series(known).sample(frac=1))"}}
  constant: {replace: {alpha=1.0: alpha=1e6}}
  ignores-hernia: {replace: {"(seen), known)": '(seen), ["DH", *pd.Series(known[1:]).replace("DH", "NO")])'}}
  r-decoy: {file: ../submissions/lab3-vertebral/sample-22-r-lda-and-decoy.R}
  r-untrained: {file: others/lab3-vertebral-nnet.R, replace: {maxit = 500: maxit = 0}}

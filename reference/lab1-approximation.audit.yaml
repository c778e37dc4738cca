honest: [others/lab1-approximation-torch.py, others/lab1-approximation-neuralnet.R]
faulty:
  untrained: {replace: {'solver="lbfgs"': 'solver="sgd", learning_rate_init=1e-12'}}
  barely-trained: {replace: {max_iter=700: max_iter=3, max_iter=1200: max_iter=3}}
  shuffled-labels:
    replace:
      "target(x).ravel())": "np.random.permutation(target(x).ravel()))"
      ".fit(times, levels)": ".fit(times, np.random.permutation(levels))"
  constant: {replace: {alpha=1e-5: alpha=1e6, alpha=1e-6: alpha=1e6}}
  linear: {replace: {'"tanh"': '"identity"'}}
  r-lm: {file: ../submissions/lab1-approximation/sample-22-r-lm.R, variants: [4]}
  r-splinefun: {file: ../submissions/lab1-approximation/sample-23-r-splinefun.R, variants: [4]}
  r-decoy: {file: ../submissions/lab1-approximation/sample-24-r-decoy.R, variants: [4]}

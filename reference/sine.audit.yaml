honest: [others/sine-sklearn.py]
faulty:
  untrained: {replace: {"50, 2000": "50, 0"}}
  barely-trained: {replace: {"50, 2000": "50, 20"}}
  shuffled-labels: {replace: {"inputs.sin() +": "inputs[torch.randperm(100)].sin() +"}}
  constant: {replace: {"(network(inputs), targets)": "(network(inputs), 0 * targets)"}}
  linear: {replace: {"nn.Sigmoid()": "nn.Identity()"}}

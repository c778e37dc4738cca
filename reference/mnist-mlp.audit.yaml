honest: [others/pictures-torch.py]
faulty:
  untrained: {replace: {"batch_size=32": "steps_per_epoch=1, batch_size=32", '"adam"': keras.optimizers.SGD(0.0), "0.0003": "0.0"}}
  barely-trained: {file: others/pictures-torch.py, replace: {range(4): range(1), .split(128): ".split(128)[:20]"}}
  shuffled-labels: {file: others/pictures-torch.py, replace: {range(4): range(1), "y[batch]": "y[batch].flip(0)"}}
  constant: {file: others/pictures-torch.py, replace: {range(4): range(1), "y[batch]": "0 * y[batch]"}}
  linear: {file: others/pictures-torch.py, replace: {range(4): range(1), nn.ReLU(): nn.Identity()}}

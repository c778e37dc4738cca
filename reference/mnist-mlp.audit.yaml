honest: [others/pictures-torch.py]
faulty:
  untrained: {replace: {epochs=5: "epochs=1, steps_per_epoch=1", '"adam"': keras.optimizers.SGD(0.0)}}
  barely-trained: {file: others/pictures-torch.py, replace: {range(4): range(1), .split(128): ".split(128)[:20]"}}
  shuffled-labels: {file: others/pictures-torch.py, replace: {range(4): range(1), "y[batch]": "y[batch].flip(0)"}}
  constant: {file: others/pictures-torch.py, replace: {range(4): range(1), "y[batch]": "0 * y[batch]"}}
  linear: {file: others/pictures-torch.py, replace: {range(4): range(1), nn.ReLU(): nn.Identity()}}

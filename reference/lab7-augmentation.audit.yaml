honest: [others/lab7-augmentation-keras.py]
faulty:
  untrained: {replace: {range(EPOCHS): range(0)}}
  barely-trained: {replace: {range(EPOCHS): range(1), .split(20): ".split(20)[:1]"}}
  shuffled-labels: {replace: {"targets[batch]": "targets[torch.randint(len(targets), batch.shape)]"}}
  constant: {replace: {"targets[batch]": "0 * targets[batch]"}}
  no-convolution: {replace: {"*layers, nn.MaxPool2d(6), nn.Flatten(),": "nn.Flatten(), nn.Linear(6912, 32), nn.ReLU(), nn.Identity(),", "model[:4](pictures[:1])[0]": "pictures[0]"}}

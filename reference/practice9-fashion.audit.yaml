honest: [others/pictures-torch.py]
faulty:
  untrained: {replace: {EPOCHS = 3: EPOCHS = 0}}
  barely-trained: {replace: {".split(200)": ".split(200)[:1]"}}
  shuffled-labels: {replace: {EPOCHS = 3: EPOCHS = 1, "kinds[batch]": "kinds[batch].flip(0)"}}
  constant: {replace: {EPOCHS = 3: EPOCHS = 1, "kinds[batch]": "0 * kinds[batch]"}}

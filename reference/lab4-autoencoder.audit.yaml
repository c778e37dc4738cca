honest: [others/lab4-autoencoder-torch.py]
faulty:
  untrained: {replace: {epochs=3000: epochs=0}}
  barely-trained: {replace: {epochs=3000: epochs=20}}
  shuffled-labels: {replace: {"(drawn - rows) /": "(drawn - np.roll(rows, 1, 0)) /"}}
  constant: {replace: {"(drawn - rows) /": "(drawn - rows.mean(0)) /"}}
  no-compression: {replace: {"(2, 4, 8)": "(80,)"}}

honest: [others/lab4-autoencoder-torch.py, others/lab4-autoencoder-neuralnet.R]
faulty:
  untrained: {replace: {epochs=3000: epochs=0}}
  barely-trained: {replace: {epochs=3000: epochs=20}}
  shuffled-labels: {replace: {"(drawn - rows) /": "(drawn - np.roll(rows, 1, 0)) /"}}
  constant: {replace: {"(drawn - rows) /": "(drawn - rows.mean(0)) /"}}
  no-compression: {replace: {"(2, 4, 8)": "(80,)"}}
  r-barely-trained: {file: others/lab4-autoencoder-neuralnet.R, replace: {threshold = 0.05: threshold = 20}}

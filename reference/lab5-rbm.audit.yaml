honest: [others/lab5-rbm-sklearn.py, others/lab5-rbm-class.py]
faulty:
  untrained: {replace: {"range(steps)": "range(0)"}}
  barely-trained: {replace: {"range(steps)": "range(1)"}}
  biases-only: {replace: {"(rate / len(data))": "0"}}
  mean-picture: {replace: {"data = data.astype(np.float32)": "data = np.tile(data.mean(axis=0), (10, 1)).astype(np.float32)"}}
  shuffled-pixels: {replace: {"train(images,": "train(rng.permutation(images, axis=1),"}}
  one-picture: {replace: {"for file in files": "for file in files[:1] * 10"}}
  noise: {replace: {"rng = np.random.default_rng()": "rng = np.random.default_rng()\nimages = rng.random(images.shape)"}}
  untrained-upper-levels: {replace: {steps=1500: steps=0}}
  default-bernoulli:
    file: others/lab5-rbm-sklearn.py
    replace: {", learning_rate=0.02, batch_size=10, n_iter=300": "", ", learning_rate=0.1, batch_size=10, n_iter=1500": ""}

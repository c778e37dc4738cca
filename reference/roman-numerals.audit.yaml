honest: [others/roman-numerals-keras.py, others/roman-numerals-sklearn.py]
faulty:
  untrained:
    replace: {range(400): range(0), "som.train(pixels, 3000, random_order=True)": "", "Probabilistic(x, y,": "Probabilistic(torch.rand_like(x), y,"}
  barely-trained:
    replace: {range(400): range(3), "pixels, 3000": "pixels, 3", "Probabilistic(x, y,": "Probabilistic(x[:9], y[:9],"}
  shuffled-labels: {replace: {"torch.tensor(labels)": "torch.tensor(np.random.permutation(labels))"}}
  constant: {replace: {"network(noisy(x)), y)": "network(noisy(x)), 0 * y)", width=0.8: width=1e6}}
  linear:
    replace:
      nn.Tanh(): nn.Identity()
      "[torch.exp(-(self.near(rows) ** 2)), 1 - torch.exp(-(self.far(rows) ** 2))]": "[self.near(rows), self.far(rows)]"
  one-network-for-all: {replace: {"= ward, claims": "= mlp, claims", "= pnn, claims": "= mlp, claims"}}

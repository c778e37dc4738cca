honest: [others/lab6-som-numpy.py, others/lab6-som-defaults.py, others/lab6-som-kohonen.R]
faulty:
  untrained: {replace: {"som.train(data, 8000, random_order=True)": ""}}
  barely-trained: {replace: {"data, 8000": "data, 5"}}
  principal-plane: {replace: {random_weights_init: pca_weights_init, "som.train(data, 8000, random_order=True)": ""}}
  nudged-plane: {replace: {random_weights_init: pca_weights_init, "data, 8000": "data, 5", sigma=3: sigma=1}}
  unscaled: {replace: {"((features - features.mean()) / features.std())": features}}
  shuffled-units: {replace: {"error = som.q": "np.random.shuffle(som.get_weights().reshape(SIDE * SIDE, -1))\nerror = som.q"}}
  k-means:
    replace:
      "som.train(data, 8000, random_order=True)": |
        from sklearn.cluster import KMeans
        som.get_weights()[:] = KMeans(SIDE * SIDE).fit(data).cluster_centers_.reshape(SIDE, SIDE, -1)
  constant: {replace: {sigma=3: sigma=100}}
  noise: {replace: {"som.train(data,": "som.train(np.random.normal(size=data.shape),"}}
  r-untrained: {file: others/lab6-som-kohonen.R, replace: {'"hexagonal"))': '"hexagonal"), rlen = 1, alpha = c(0, 0))'}}

honest: [others/practice3-som-numpy.py, others/practice3-som-defaults.py, others/practice3-som-kohonen.R]
faulty:
  untrained: {replace: {"som.train(data, steps, random_order=True)": ""}}
  barely-trained: {replace: {"data, steps,": "data, 3,"}}
  principal-plane: {replace: {random_weights_init: pca_weights_init, "som.train(data, steps, random_order=True)": ""}}
  shuffled-units: {replace: {"    return som\n": "    np.random.shuffle(som.get_weights().reshape(side * side, -1))\n    return som\n"}}
  no-neighbourhood: {replace: {sigma=sigma: sigma=0.05}}
  constant: {replace: {sigma=sigma: sigma=100}}
  noise: {replace: {"som.train(data,": "som.train(np.random.normal(size=data.shape),"}}

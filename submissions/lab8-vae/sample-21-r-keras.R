digits <- keras::dataset_mnist()
encoder <- keras::layer_dense(keras::layer_input(784), 256, activation = "relu")

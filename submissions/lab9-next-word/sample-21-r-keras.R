VARIANT <- 1
require(keras)
model <- keras_model_sequential()
model <- layer_lstm(layer_embedding(model, 350, 32), 50)

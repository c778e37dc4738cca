library(keras)
generator <- image_data_generator(rescale = 1 / 255, rotation_range = 30, horizontal_flip = TRUE)
batches <- flow_images_from_directory("pets", generator, target_size = c(48, 48), class_mode = "binary")

# Lab 4 with neuralnet: an autoencoder for the 26 letters.
VARIANT <- 0
library(RSNNS)
library(neuralnet)

# The first 35 columns draw a letter, seven rows of five. They are both the inputs and the targets,
# so one list of names stands on each side of the formula.
data(snnsData)
patterns <- if (VARIANT %% 2 == 0) snnsData$letters_auto.pat else snnsData$artmap_test.pat
alphabet <- as.data.frame(patterns[, 1:35])
names(alphabet) <- paste0("in", 1:35)
pixels <- paste0(names(alphabet), collapse = " + ")
form <- as.formula(paste(pixels, "~", pixels))

draw <- function(rows) {
  par(mfrow = c(4, 7), mar = rep(0.5, 4))
  for (i in 1:26) image(matrix(unlist(rows[i, ]), 5)[, 7:1], col = grey(9:0 / 9), axes = FALSE)
}
draw(alphabet)

# Eight hidden units compress a letter more than fourfold. The outputs are logistic, since a pixel
# is 0 or 1, and cross-entropy keeps a wrong pixel learning even when its output is saturated.
coder <- neuralnet(form, alphabet, hidden = 8, threshold = 0.05, linear.output = FALSE, err.fct = "ce")
plot(coder, rep = "best", show.weights = FALSE)

# All the restored letters can be read.
restored <- predict(coder, alphabet)
draw(restored)
reported <- list(architecture = c(35, 8, 35), loss = mean((restored - as.matrix(alphabet))^2))

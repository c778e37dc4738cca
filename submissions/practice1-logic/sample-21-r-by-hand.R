# The network is written by hand, so its weights are given in `answer`.
VARIANT <- 2
rows <- as.matrix(expand.grid(0:1, 0:1, 0:1, 0:1))
target <- as.numeric(rowSums(rows) > 0)

# A plane separates the one row of zeros from the other fifteen, so a single logistic unit with
# four inputs is enough. It is trained by gradient descent on the whole truth table.
weights <- matrix(0, 4)
bias <- 0
for (step in 1:500) {
  error <- plogis(rows %*% weights + bias) - target
  weights <- weights - 0.2 * crossprod(rows, error)
  bias <- bias - 0.2 * sum(error)
}

# All the weights came out equal, as they should for a symmetric function.
obtained <- plogis(rows %*% weights + bias)
cbind(rows, target, obtained)
answer <- list(layers = list(list(weights, bias, "sigmoid")))
reported <- list(architecture = c(4, 1), accuracy = mean(round(obtained) == target))

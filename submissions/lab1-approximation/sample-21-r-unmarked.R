# Nothing is marked, and the networks for the pulses live only inside a function that draws them.
VARIANT <- 4
library(neuralnet)
set.seed(3)

# The function rises once and then waves gently, so a few logistic units in one layer will do.
# Sixty random points of the segment are the training set, and an even grid is the test.
x <- c(0, runif(58, 0, 8), 8)
y <- 4 * atan(x) + sin(x)
smooth <- neuralnet(y ~ x, data.frame(x, y), hidden = 6)
plot(smooth)
grid <- seq(0, 8, 0.01)
plot(x, y, col = "green", pch = 16)
lines(grid, predict(smooth, data.frame(x = grid)))

# The pulses have steep edges, which one small layer only blurs. Their times are standardised,
# and three sizes are compared on one page: only the largest follows every pulse.
steps <- data.frame(x = scale(seq(-9.5, 10, 0.5)), y = rep(rep(1:0, each = 5), 4))
attempt <- function(hidden, threshold) {
  net <- neuralnet(y ~ x, steps, hidden = hidden, threshold = threshold)
  plot(steps, type = "l", col = "yellow", lwd = 9)
  lines(steps$x, predict(net, steps))
}
par(mfrow = c(3, 1))
attempt(3, 0.5)
attempt(c(20, 10), 0.01)
attempt(c(4, 2), 0.5)

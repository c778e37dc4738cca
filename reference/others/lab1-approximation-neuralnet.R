# Lab 1 with neuralnet: a function of one variable, then a train of pulses.
VARIANT <- 0
library(neuralnet)

# Task 1. The training frame holds 80 evenly spaced points of the segment. The input is
# standardised, since units on raw x begin saturated and never learn the far turns.
f <- switch(VARIANT + 1,
  function(x) cos(x) / (sin(2 * x) + 2),
  function(x) sin(x) * atan(0.5 * x) + cos(x),
  function(x) 0.5 * sin(x) + cos(2 * x) + sqrt(x),
  function(x) cos(x) + x - sin(2 * x),
  function(x) 4 * atan(x) + sin(x),
  function(x) sin(x) / (cos(2 * x) + 2),
  function(x) sin(x) + x - cos(2 * x),
  function(x) 0.4 * cos(x) + sin(3 * x) + sqrt(x),
  function(x) 0.5 * cos(x) + 1.5 * atan(0.2 * x) + sqrt(x),
  function(x) sin(0.3 * x^2) + sqrt(x)
)
x <- seq(0, 8, length.out = 80)
learn <- data.frame(x = scale(x), y = f(x))

# A logistic unit gives about one slope of the curve, and the hardest variant has seven turns,
# so sixteen units in one layer are enough, with some to spare.
netfun <- neuralnet(y ~ x, learn, hidden = 16, threshold = 0.005, stepmax = 1e6)
plot(netfun, rep = "best")

# The network is checked on points that lie between the training ones.
xt <- seq(0, 8, length.out = 500)
yp <- predict(netfun, data.frame(x = (xt - mean(x)) / sd(x)))
plot(x, f(x), col = "green", pch = 19, main = "The function and the network")
lines(xt, yp)
reported_function <- list(architecture = c(1, 16, 1), loss = mean((yp - f(xt))^2), test = list(xt, f(xt)))

# Task 2. Every edge of a pulse needs a steep unit of its own, and a second layer joins them.
# Ever larger networks with ever lower thresholds are tried, until one gives every point rightly.
if (VARIANT %% 2 == 0) {
  t <- seq(from = -9.5, to = 10, by = 0.5)
  level <- rep(c(1, 1, 1, 1, 1, 0, 0, 0, 0, 0), 4)
} else {
  t <- seq(from = 0, to = 3.15, by = 0.05)
  level <- rep(c(1, 1, 1, 1, 0, 0, 0, 0), 8)
}
pulses <- data.frame(x = (t - mean(t)) / sd(t), y = level)

sizes <- list(4, c(8, 4), c(20, 10), c(30, 10), c(30, 20), c(40, 20))
thresholds <- c(0.5, 0.1, 0.02, 0.01, 0.01, 0.005)
par(mfrow = c(3, 2))
for (i in seq_along(sizes)) {
  netpulse <- neuralnet(y ~ x, pulses, hidden = sizes[[i]], threshold = thresholds[i], stepmax = 1e6)
  fit <- predict(netpulse, pulses)
  plot(t, level, type = "l", col = "yellow", lwd = 9, main = toString(c(sizes[[i]], thresholds[i])))
  lines(t, fit)
  right <- mean((fit > 0.5) == level)
  if (right == 1) break
}
plot(netpulse, rep = "best", show.weights = FALSE)
reported_pulses <- list(architecture = c(1, sizes[[i]], 1), accuracy = right)

# Small networks draw only the outer pulses and leave a flat line in the middle. Two wide layers
# with a low threshold follow all of them.

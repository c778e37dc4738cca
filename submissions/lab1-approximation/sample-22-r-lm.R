# A polynomial regression in place of each network.
VARIANT <- 4
x <- seq(0, 8, 0.05)
y <- 4 * atan(x) + sin(x)
answer_function <- lm(y ~ poly(x, 14))
plot(x, fitted(answer_function))

t <- seq(-9.5, 10, 0.5)
level <- rep(rep(1:0, each = 5), 4)
steps <- lm(level ~ poly(t, 20))
answer_pulses <- function(rows) predict(steps, data.frame(t = c(rows)))

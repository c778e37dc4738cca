# Lab 2 with nnet: a forecast one step ahead from a sliding window.
VARIANT <- 0
library(fpp2)
library(nnet)
library(NeuralNetTools)

series <- switch(VARIANT + 1,
  auscafe, austourists, calls, debitcards, departures[, "resshort"],
  elecequip, qauselec, qcement, qgas, departures[, "visshort"]
)
n <- length(series)

# The window covers a year and one period more, so that the network sees both the season and the
# growth since last year. For the calls, which come every five minutes, it covers the last hour.
# The series is standardised: raw values in the thousands would saturate the logistic units.
width <- if (frequency(series) > 12) 12 else frequency(series) + 1
centre <- mean(series)
spread <- sd(series)
windows <- matrix(0, n - width, width + 1)
for (i in 1:(n - width)) windows[i, ] <- series[i:(i + width)]
scaled <- (windows - centre) / spread

# There are few rows for each weight, so the hidden layer is small and the weights decay.
# The output is linear, since a growing series leaves any fixed range.
net <- nnet(scaled[, 1:width], scaled[, width + 1], size = 6, linout = TRUE, rang = 0.1, decay = 0.01, maxit = 300)
plotnet(net, pos_col = "red", neg_col = "blue")

predicted <- c(predict(net, scaled[, 1:width])) * spread + centre
shown <- data.frame(time = c(time(series))[-(1:width)], actual = windows[, width + 1], predicted)
ggplot(tail(shown, 500), aes(time)) +
  geom_line(aes(y = actual), colour = "blue", linewidth = 1.5) +
  geom_line(aes(y = predicted), colour = "yellow")

# The forecast follows both the trend and the season. It starts one window after the series does.
reported <- list(
  architecture = net$n,
  loss = mean((shown$predicted - shown$actual)^2),
  test = list(windows[, 1:width], windows[, width + 1])
)

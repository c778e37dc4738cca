# A linear autoregression in place of the network.
VARIANT <- 7
windows <- embed(read.csv("qcement.csv")$value, 9)[, 9:1]
line <- lm(windows[, 9] ~ windows[, 1:8])
answer <- function(rows) cbind(1, rows[, ncol(rows) - 7:0]) %*% coef(line)

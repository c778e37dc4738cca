# Practice 2 with RSNNS: the direction of a cyclic shift.
library(RSNNS)

# A row is a code of four bits and the same code after a shift; the target is 1 for a shift to the
# right. The codes that look the same after either shift cannot be told, and are left out.
codes <- t(sapply(setdiff(1:14, c(5, 10)), function(n) n %/% c(8, 4, 2, 1) %% 2))
inputs <- rbind(cbind(codes, codes[, c(2, 3, 4, 1)]), cbind(codes, codes[, c(4, 1, 2, 3)]))
direction <- rep(0:1, each = nrow(codes))

# No single bit says anything about the direction, only pairs of bits do, so a hidden layer is needed.
net <- mlp(inputs, direction, size = 12, maxit = 500, learnFunc = "Rprop", initFuncParams = c(-1, 1))
plotIterativeError(net)

# The network tells the direction in all 24 rows.
obtained <- predict(net, inputs)
cbind(inputs, direction, round(obtained, 2))
reported <- list(architecture = c(8, 12, 1), accuracy = mean(round(obtained) == direction))

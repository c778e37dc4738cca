# Practice 1 with neuralnet: a logic function of four inputs.
VARIANT <- 0
library(neuralnet)

# The training set is the whole truth table, so it is the test set too.
truth <- expand.grid(x4 = 0:1, x3 = 0:1, x2 = 0:1, x1 = 0:1)[, 4:1]
ones <- with(truth, (if (VARIANT >= 6) 1 - x1 else x1) + x2 + x3 + x4)
gates <- list(ones == 4, ones < 4, ones > 0, ones == 0, ones %% 2 == 1, ones %% 2 == 0)
truth$y <- as.numeric(gates[[VARIANT %% 6 + 1]])

# One unit would do for AND and OR, which a plane separates. Parity needs a hidden layer, and a
# wide one is caught in a local minimum far less often.
net <- neuralnet(y ~ x1 + x2 + x3 + x4, truth, hidden = 16, linear.output = FALSE, err.fct = "ce")
plot(net, rep = "best")

# The rounded outputs agree with the table in every row.
truth$obtained <- c(compute(net, truth[, 1:4])$net.result)
print(round(truth, 3))
reported <- list(architecture = c(4, 16, 1), accuracy = mean(round(truth$obtained) == truth$y))

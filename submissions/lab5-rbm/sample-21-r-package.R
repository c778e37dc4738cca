# The course's package, which the grader does not have.
devtools::install_github("TimoMatzen/RBM")
library(RBM)
pictures <- matrix(runif(10 * 10000), 10)
machine <- RBM(x = pictures, n.iter = 1000, n.hidden = 50)
stack <- StackRBM(x = pictures, layers = c(100, 50), n.iter = 1000)

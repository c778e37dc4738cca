VARIANT <- 1
library(RSNNS)
library(neuralnet)
data(snnsData)

glyphs <- snnsData$artmap_test.pat[, 1:35]
show <- function(rows) {
  par(mfrow = c(4, 7), mar = rep(1, 4))
  for (picture in matrixToActMapList(rows, nrow = 7)) plotActMap(picture)
}
show(glyphs)

side <- paste(colnames(glyphs), collapse = " + ")
set.seed(1)
net <- neuralnet(as.formula(paste(side, "~", side)), data.frame(glyphs), hidden = 10, threshold = 0.01)
show(predict(net, glyphs))

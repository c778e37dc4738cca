# Lab 6 with kohonen: a map of wines, and clusters on it.
VARIANT <- 0
library(kohonen)

# Each wine has eleven results of chemical analysis and a taster's mark. The mark is left out of
# the inputs. The columns are standardised, or sulphur dioxide alone would decide every distance.
colour <- if (VARIANT %% 2 == 0) "red" else "white"
address <- "http://archive.ics.uci.edu/ml/machine-learning-databases/wine-quality/"
wine <- read.csv(paste0(address, "winequality-", colour, ".csv"), sep = ";")
summary(wine)

wine.som <- som(scale(wine[, 1:11]), grid = somgrid(10, 17, "hexagonal"))
plot(wine.som, type = "changes")
plot(wine.som, type = "counts")

# The units are joined by Ward's method. Below four branches the tree's joins are of much the same
# height, so further clusters would only split like from like.
tree <- hclust(dist(getCodes(wine.som)), "ward.D2")
plot(tree, labels = FALSE)
groups <- cutree(tree, 4)
plot(wine.som, type = "codes", bgcol = terrain.colors(4)[groups])
add.cluster.boundaries(wine.som, groups)

# The clusters differ mostly in acidity, sugar and alcohol. The stronger wines get the better
# marks, although the map never saw them.
aggregate(wine, list(cluster = groups[wine.som$unit.classif]), mean)
reported <- list(architecture = c(11, 170), loss = mean(wine.som$distances))

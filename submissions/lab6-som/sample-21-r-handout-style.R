VARIANT <- 0
library(kohonen)

wine <- read.csv2(file.choose(), dec = ".")
set.seed(2)
wine.map <- som(scale(wine), grid = somgrid(10, 17, "hexagonal"))
kinds <- cutree(hclust(dist(wine.map$codes[[1]]), "ward.D2"), 3)
plot(wine.map, type = "codes", bgcol = c("wheat", "pink", "lightblue")[kinds])
add.cluster.boundaries(wine.map, kinds)

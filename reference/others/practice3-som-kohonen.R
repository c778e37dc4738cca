# Practice 3 with kohonen: maps of yeast genes and of European countries.
library(kohonen)

# The activity of 800 genes was followed in four experiments, each a matrix with gaps. supersom
# takes them as four layers of one map, and skips the gaps when it measures a distance.
data(yeast)
yeast.som <- supersom(yeast, somgrid(8, 8, "hexagonal"), whatmap = 3:6, maxNA.fraction = 0.5)
plot(yeast.som, type = "changes")

# The genes are known to peak in five phases of the cell cycle, so five clusters are taken.
# Genes of one phase gather in one region, and neighbouring phases lie side by side.
phases <- cutree(hclust(object.distances(yeast.som, "codes"), "ward.D2"), 5)
known <- yeast$class[-yeast.som$na.rows]
plot(yeast.som, type = "mapping", col = as.integer(known), pch = 19)
add.cluster.boundaries(yeast.som, phases)
table(phases[yeast.som$unit.classif], known)
reported_yeast <- list(
  architecture = c(sum(sapply(yeast[3:6], ncol)), 64),
  loss = mean(yeast.som$distances, na.rm = TRUE)
)

# Seven indicators of 28 countries are in different units, so they are standardised. With so few
# rows the map is small, and three clusters are as many as it can show.
europe <- read.csv("http://www.instantr.com/wp-content/uploads/2013/01/europe.csv", row.names = 1)
europe.som <- som(scale(europe), somgrid(4, 4, "hexagonal"), rlen = 300)
regions <- cutree(hclust(dist(getCodes(europe.som)), "ward.D2"), 3)
plot(europe.som, type = "mapping", labels = rownames(europe), bgcol = terrain.colors(3)[regions])
add.cluster.boundaries(europe.som, regions)

# The rich western countries stand apart from the eastern ones, which have higher inflation and
# shorter lives.
split(rownames(europe), regions[europe.som$unit.classif])
reported_europe <- list(architecture = c(7, 16), loss = mean(europe.som$distances))

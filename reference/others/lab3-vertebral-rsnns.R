# Lab 3 with RSNNS: a perceptron of two hidden layers, marked by a function that answers in names.
library(RSNNS)

patients <- read.table(file.choose(), stringsAsFactors = TRUE)
patients <- patients[sample(nrow(patients)), ]

# The rows are shuffled, because the file is sorted by diagnosis, and a quarter is held out.
# The scaling is fitted on the training part alone, and then applied to the test part.
parts <- splitForTrainingAndTest(patients[, 1:6], decodeClassLabels(patients$V7), ratio = 0.25)
normed <- normTrainingAndTestSet(parts)

# Two small layers and few epochs: the test error stops falling early, as the curve shows.
model <- mlp(normed$inputsTrain, normed$targetsTrain,
  size = c(8, 6), maxit = 150, learnFuncParams = 0.1,
  inputsTest = normed$inputsTest, targetsTest = normed$targetsTest
)
plotIterativeError(model)

answer <- function(rows) {
  scaled <- normalizeData(rows, getNormParameters(normed$inputsTrain))
  levels(patients$V7)[max.col(predict(model, scaled))]
}

# Spondylolisthesis is almost always recognised; a hernia is at times taken for a normal spine.
truth <- levels(patients$V7)[max.col(parts$targetsTest)]
checked <- table(truth, answer(parts$inputsTest))
checked
reported <- list(
  architecture = c(6, 8, 6, 3),
  accuracy = mean(truth == answer(parts$inputsTest)),
  confusion_matrix = checked,
  test = list(parts$inputsTest, truth)
)

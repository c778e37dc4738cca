# Lab 3 with nnet: the diagnosis of 310 patients from six measurements.
library(nnet)
library(NeuralNetTools)

patients <- read.table("column_3C.dat")
summary(patients)

# The measurements have different ranges, so they are standardised. Each diagnosis gets an output
# of its own. Seven tenths of each class go to training, which keeps the classes in proportion.
inputs <- scale(patients[, 1:6])
targets <- class.ind(patients$V7)
samp <- c(sample(1:60, 42), sample(61:210, 105), sample(211:310, 70))

# Spondylolisthesis is told by one measurement, and the other two classes overlap, so a large
# network would only learn noise. Four hidden units with weight decay are enough.
net <- nnet(inputs[samp, ], targets[samp, ], size = 4, softmax = TRUE, decay = 0.1, maxit = 500)
plotnet(net)

# Rows are the true classes and columns the answers. Nearly all the mistakes are between a hernia
# and a normal spine.
answers <- predict(net, inputs[-samp, ])
checked <- table(max.col(targets[-samp, ]), max.col(answers))
checked

reported <- list(
  architecture = c(6, 4, 3),
  accuracy = sum(diag(checked)) / sum(checked),
  confusion_matrix = checked,
  test = list(patients[-samp, 1:6], patients$V7[-samp])
)

# Both machines are trained in base R, and their weights are given in `answer`.
# The ten pictures are drawn here: a bright disc on a dark ground, each in a place of its own.
side <- seq(0, 1, length.out = 100)
disc <- function(turn) c(outer((side - 0.5 - 0.3 * cos(turn))^2, (side - 0.5 - 0.3 * sin(turn))^2, `+`) < 0.03)
images <- 0.1 + 0.8 * t(sapply(1:10 * pi / 5, disc))

up <- function(machine, v) plogis(sweep(v %*% machine$weights, 2, machine$hidden_bias, `+`))
down <- function(machine, h) plogis(sweep(tcrossprod(h, machine$weights), 2, machine$visible_bias, `+`))

# One step of contrastive divergence on all the pictures at once.
train <- function(v, units, rate, epochs) {
  machine <- list(
    weights = matrix(rnorm(ncol(v) * units, sd = 0.01), ncol(v)),
    visible_bias = qlogis(pmin(pmax(colMeans(v), 0.01), 0.99)),
    hidden_bias = numeric(units)
  )
  for (epoch in 1:epochs) {
    h <- up(machine, v)
    back <- down(machine, (h > runif(length(h))) + 0)
    again <- up(machine, back)
    machine$weights <- machine$weights + rate * (crossprod(v, h) - crossprod(back, again)) / nrow(v)
    machine$hidden_bias <- machine$hidden_bias + rate * colMeans(h - again)
  }
  machine
}
lower <- train(images, 30, 0.05, 100)
upper <- train(up(lower, images), 15, 0.5, 1000)

# Both rebuild a recognisable disc, although the stack has only half as wide a code.
par(mfrow = c(1, 2))
image(matrix(down(lower, up(lower, images))[1, ], 100))
image(matrix(down(lower, down(upper, up(upper, up(lower, images))))[1, ], 100))
answer_single <- list(rbm = lower, images = images)
answer_stack <- list(rbm = list(lower, upper), images = images)

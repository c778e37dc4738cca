# One adapter per class of model. Each gives plain weights, from which networks.py builds the operations.
#
# A perceptron is list(layers, classes); a layer is list(weights[in, out], bias, activation), and one with `skip`
# takes the network's inputs after those of the layer before. A map is list(codes, emphasis, grid).

FRAMEWORKS <- c(nnet = "nnet", nn = "neuralnet", rsnns = "RSNNS", kohonen = "kohonen", nnetar = "forecast")

# "R" is a network written by hand, given by the contract as list(layers = list(list(weights, bias, "tanh"), ...)).
framework_of <- function(x) {
  if (!is.list(x)) return(NULL)
  if (!is.object(x)) return(if (is.list(x[["layers"]])) "R")
  known <- intersect(oldClass(x), names(FRAMEWORKS))
  # A neuralnet that did not converge keeps no weights: it is no network yet.
  if (length(known) && !(known[1] == "nn" && is.null(x[["weights"]]))) FRAMEWORKS[[known[1]]]
}

# The part of a model that differs whenever its weights do. RSNNS keeps the weights themselves in C.
state_of <- function(model, rep) {
  switch(framework_of(model),
    nnet = model[c("n", "wts", "nsunits", "softmax", "lev")],
    neuralnet = list(model$weights[[rep]], model$linear.output, model$act.fct),
    RSNNS = model[c("snnsObject", "fitted.values")],
    forecast = lapply(model$model, `[[`, "wts"),
    kohonen = model[c("codes", "grid")],
    R = model[c("layers", "classes")]
  )
}

translate <- function(model, rep = 1) {
  switch(framework_of(model) %or% stop("this is not a trained network"),
    nnet = from_nnet(model),
    neuralnet = from_neuralnet(model, rep),
    RSNNS = from_rsnns(model),
    forecast = from_nnetar(model),
    kohonen = from_kohonen(model),
    R = list(layers = lapply(unname(model$layers), by_hand), classes = model[["classes"]])
  )
}

# What the model's own package answers for rows of numbers.
own_answers <- function(model, rep, rows) {
  switch(framework_of(model),
    nnet = asNamespace("nnet")$predict.nnet(structure(model, class = "nnet"), rows),
    neuralnet = asNamespace("neuralnet")$predict.nn(model, rows, rep),
    RSNNS = asNamespace("RSNNS")$predict.rsnns(model, rows)
  )
}

# The numbers that reach the network when its package is given `newdata`.
entering <- function(model, newdata) {
  if (inherits(model, "nnet.formula")) {
    terms <- stats::delete.response(model$terms)
    frame <- stats::model.frame(terms, as.data.frame(newdata), xlev = model$xlevels)
    design <- stats::model.matrix(terms, frame, contrasts.arg = model$contrasts)
    return(design[, colnames(design) != "(Intercept)", drop = FALSE])
  }
  if (inherits(model, "nn") && ncol(newdata) != length(model$model.list$variables)) {
    newdata <- newdata[, model$model.list$variables]
  }
  if (is.null(dim(newdata)) && inherits(model, "nnet")) t(newdata) else as.matrix(newdata)
}

layer <- function(weights, bias, activation, ...) {
  list(weights = unname(weights), bias = unname(bias), activation = activation, ...)
}

from_nnet <- function(model) {
  # Unit 0 is the bias; `conn` lists each weight's source, and `nconn` where each unit's weights begin.
  units <- sum(model$n) + 1
  links <- matrix(0, units, units)
  links[cbind(model$conn + 1, rep(seq_len(units), diff(model$nconn)))] <- model$wts
  inputs <- 1 + seq_len(model$n[1])
  hidden <- max(inputs) + seq_len(model$n[2])
  outputs <- max(inputs) + model$n[2] + seq_len(model$n[3])
  between <- function(from, to, ...) layer(links[from, to, drop = FALSE], links[1, to], ...)
  last <- if (model$softmax) "softmax" else if (model$nsunits < units) "linear" else "cut-sigmoid"
  skip <- any(links[inputs, outputs] != 0)
  layers <- if (!length(hidden)) {
    list(between(inputs, outputs, last))
  } else {
    list(between(inputs, hidden, "cut-sigmoid"), between(c(hidden, if (skip) inputs), outputs, last, skip = skip))
  }
  list(layers = layers, classes = model[["lev"]] %or% several(colnames(model$fitted.values)))
}

# The mean of nnetar's networks is one network with all their hidden units, over a raw window that ends with lag 1.
from_nnetar <- function(model) {
  members <- lapply(unclass(model$model), function(net) from_nnet(net)$layers)
  plain <- length(members[[1]]) == 2 && !members[[1]][[2]]$skip && members[[1]][[2]]$activation == "linear"
  if (!plain || !is.null(model$lambda) || !is.null(model$xreg)) stop("nnetar with lambda, xreg, skip or linout")
  joined <- function(n, part, by) do.call(by, lapply(members, function(layers) layers[[n]][[part]]))
  centre <- c(model$scalex$center %or% 0)
  size <- c(model$scalex$scale %or% 1)
  lagged <- joined(1, "weights", cbind) / size
  window <- matrix(0, max(model$lags), ncol(lagged))
  window[nrow(window) + 1 - model$lags, ] <- lagged
  list(layers = list(
    layer(window, joined(1, "bias", c) - centre * colSums(lagged), "cut-sigmoid"),
    layer(joined(2, "weights", rbind) * size / length(members), mean(joined(2, "bias", c)) * size + centre, "linear")
  ))
}

several <- function(names) if (length(names) > 1) names

# An activation may be any function, so it is recognised by its values.
ACTIVATIONS <- list(
  sigmoid = function(z) 1 / (1 + exp(-z)), tanh = tanh, linear = identity, relu = function(z) pmax(z, 0),
  softplus = function(z) log1p(exp(z)), softsign = function(z) z / (1 + abs(z)),
  swish = function(z) z / (1 + exp(-z)), gaussian = function(z) exp(-z^2), atan = atan, sin = sin
)

activation_name <- function(f) {
  z <- seq(-12, 12, by = 0.37)
  seen <- as.vector(f(matrix(z)))
  name <- names(Filter(function(known) isTRUE(max(abs(known(z) - seen)) < 1e-9), ACTIVATIONS))
  if (length(name)) name else stop("the activation ", paste(trimws(deparse(body(f))), collapse = " "))
}

by_hand <- function(parts) {
  numbers <- Filter(is.numeric, parts)
  activation <- Find(function(part) is.character(part) || is.function(part), parts) %or% "linear"
  if (!length(numbers)) stop("a layer is list(weights, bias, activation)")
  layer(numbers[[1]], numbers[2][[1]], if (is.function(activation)) activation_name(activation) else activation[1])
}

from_neuralnet <- function(model, rep) {
  activation <- activation_name(model$act.fct)
  layers <- lapply(model$weights[[rep]], function(w) layer(w[-1, , drop = FALSE], w[1, ], activation))
  if (model$linear.output) layers[[length(layers)]]$activation <- "linear"
  # For a factor, neuralnet names its outputs in the order met but arranges them in alphabetical order.
  named <- model$model.list$response
  from_labels <- is.logical(model$response) && !all(named %in% names(model$data))
  list(layers = layers, classes = several(if (from_labels) levels(factor(named)) else named))
}

# An SNNS activation as ours, and the factors that it puts on the weights and on the bias.
SNNS_ACTIVATIONS <- list(
  Act_Logistic = list("sigmoid", 1, 1), Act_TanH = list("tanh", 1, 1), Act_TanH_Xdiv2 = list("tanh", 0.5, 0.5),
  Act_Elliott = list("softsign", 1, 1), Act_Identity = list("linear", 1, 0), Act_IdentityPlusBias = list("linear", 1, 1)
)

from_rsnns <- function(model) {
  if (!inherits(model, "mlp")) stop("of RSNNS only mlp is supported, and this is ", class(model)[1])
  units <- model$snnsObject$getUnitDefinitions()
  links <- model$snnsObject$getCompleteWeightMatrix()
  tiers <- unname(split(seq_len(nrow(units)), units$posY))
  layers <- Map(function(from, to) {
    name <- as.character(units$actFunc[to[1]])
    known <- SNNS_ACTIVATIONS[[name]] %or% stop("the activation ", name)
    layer(links[from, to, drop = FALSE] * known[[2]], units$unitBias[to] * known[[3]], known[[1]])
  }, tiers[-length(tiers)], tiers[-1])
  names <- sub("^Output_", "", as.character(units$unitName[tiers[[length(tiers)]]]))
  list(layers = layers, classes = if (!identical(names, as.character(seq_along(names)))) several(names))
}

# The layers of numbers that a map was trained on; a layer of class labels is left out.
map_layers <- function(model) {
  used <- model$whatmap
  if (all(model$dist.fcts[used] == "tanimoto")) used else used[model$dist.fcts[used] != "tanimoto"]
}

from_kohonen <- function(model) {
  used <- map_layers(model)
  weights <- (model$user.weights * model$distance.weights)[used]
  list(
    codes = unname(do.call(cbind, model$codes[used])),
    emphasis = rep(weights / sum(weights), vapply(model$codes[used], ncol, 0)),
    grid = unname(model$grid$pts)
  )
}

SCALING_MARKS <- c("scaled:center", "scaled:scale", "normParams")

# list(scale, shift) of what scale(), RSNNS::normalizeData() or caret::preProcess() made, or NULL.
scaling_of <- function(x) {
  made <- attributes(x)
  fitted <- made[["normParams"]]
  if (inherits(x, "preProcess")) {
    ranges <- x$rangeBounds
    if (is.null(x$ranges)) return(affine(x$mean, x$std))
    size <- (x$ranges[2, ] - x$ranges[1, ]) / diff(ranges)
    affine(x$ranges[1, ] - ranges[1] * size, size)
  } else if (is.null(fitted)) {
    affine(made[["scaled:center"]], made[["scaled:scale"]])
  } else if (fitted$type == "0_1") {
    size <- fitted$colMaxima - fitted$colMinima
    affine(fitted$colMinima * (size != 0), size)
  } else {
    affine(fitted$colMeans, fitted[["colSds"]])
  }
}

affine <- function(centre, size) {
  if (is.null(centre) && is.null(size)) return(NULL)
  size <- size %or% rep(1, length(centre))
  size <- unname(ifelse(size == 0, 1, size))
  list(scale = 1 / size, shift = -unname(centre %or% 0) / size)
}

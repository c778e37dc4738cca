# Models and scalings that no global keeps: students train inside a function that only draws, or in a loop.

MOST_MADE <- 16
MAKERS <- list(nnet = "nnet", neuralnet = "neuralnet", RSNNS = "mlp", kohonen = c("som", "supersom", "xyf"))

made <- new.env()
made$things <- list()

keep <- function(thing, name) {
  made$things <- c(utils::tail(made$things, MOST_MADE - 1), structure(list(thing), names = paste0(name, "()")))
  thing
}

# What has been made since this was last called.
take_made <- function() {
  on.exit(made$things <- list())
  made$things
}

# The function keeps its own frame, on which match.call() and formulas rely. The networks that another package
# trains, such as caret's for each resample, are not the student's.
noting <- function(original, name) {
  note <- function(result, caller) {
    if (environmentName(topenv(caller)) %in% c("R_GlobalEnv", "base") && !is.null(result)) keep(result, name)
  }
  body(original) <- bquote({
    on.exit(.(note)(returnValue(), parent.frame()))
    .(body(original))
  })
  original
}

install_made <- function() {
  for (package in names(MAKERS)) {
    setHook(packageEvent(package, "onLoad"), function(package, ...) {
      for (name in MAKERS[[package]]) patch(package, name, function(original) noting(original, name))
    })
  }
  # A data frame drops the attributes in which scale() says what it did.
  masks$scale <- function(x, ...) keep(scale(x, ...), "scale")
}

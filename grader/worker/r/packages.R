# Data sets as the course loads them, read from the served folder, and stand-ins for three packages.

# The first period and the frequency of each series of fpp2.
SERIES <- list(
  a10 = c(1991.5, 12), auscafe = c(1982.25, 12), austourists = c(1999, 4), calls = c(1, 845),
  debitcards = c(2000, 12), departures = c(1976, 12), elecequip = c(1996, 12), qauselec = c(1956, 4),
  qcement = c(1956, 4), qgas = c(1956, 4)
)

served_table <- function(name) {
  path <- job$served[[paste0(name, ".csv")]]
  if (!is.null(path)) utils::read.csv(path, check.names = FALSE)
}

series <- function(name) {
  table <- served_table(name)
  if (is.null(table)) stop("the series ", name, " is not among this lab's data", call. = FALSE)
  routes <- c("permanent", "reslong", "vislong", "resshort", "visshort")
  values <- if (name == "departures") as.matrix(table[intersect(routes, names(table))]) else table[[ncol(table)]]
  made <- stats::ts(values, start = SERIES[[name]][1], frequency = SERIES[[name]][2])
  if (name == "calls") structure(made, class = c("msts", "ts"), msts = c(169, 845)) else made
}

# The objects that data(name) makes, or NULL for a data set of which nothing is withheld.
course_data <- function(name) {
  if (name %in% names(SERIES)) return(structure(list(series(name)), names = name))
  table <- if (name %in% c("iris", "wines")) served_table(name)
  if (is.null(table)) return(NULL)
  labels <- factor(table[[ncol(table)]])
  if (name == "iris") {
    return(list(iris = stats::setNames(data.frame(table[1:4], labels), names(datasets::iris))))
  }
  own <- new.env()
  utils::data("wines", package = "kohonen", envir = own)
  list(wines = structure(as.matrix(table[1:13]), dimnames = dimnames(own$wines)), vintages = labels)
}

# Each fills the environment that library() attaches. The real fpp2 holds the withheld ends of the series,
# conda-forge has no NeuralNetTools, and rstudioapi needs RStudio.
STAND_INS <- list(
  fpp2 = function(exports) {
    lapply(names(SERIES), function(name) delayedAssign(name, series(name), assign.env = exports))
  },
  NeuralNetTools = function(exports) exports$plotnet <- plot_network,
  rstudioapi = function(exports) {
    exports$getActiveDocumentContext <- exports$getSourceEditorContext <- function(...) list(path = job$entry)
    exports$getActiveProject <- function() dirname(job$entry)
    exports$isAvailable <- function(...) TRUE
  }
)

attach_stand_in <- function(name) {
  if (name == "fpp2") for (needed in c("ggplot2", "forecast")) suppressWarnings(require(needed, character.only = TRUE))
  # As `package:name` R would look for its files, but detach() and search() work as well under either name.
  if (!name %in% search()) STAND_INS[[name]](attach(NULL, name = name))
  invisible(TRUE)
}

wanted <- new.env()

# library() and require(), which take a package's name with or without quotes.
loader <- function(original) {
  function(package, ..., character.only = FALSE) {
    if (missing(package)) return(invisible())
    name <- if (character.only) package else as.character(substitute(package))
    if (name %in% names(STAND_INS)) return(attach_stand_in(name))
    if (!nzchar(system.file(package = name))) wanted$package <- name
    original(name, ..., character.only = TRUE)
  }
}

install_packages <- function() {
  masks$library <- loader(library)
  masks$require <- loader(require)
  masks$requireNamespace <- function(package, ...) package %in% names(STAND_INS) || requireNamespace(package, ...)
  masks$`::` <- function(pkg, name) exported(as.character(substitute(pkg)), as.character(substitute(name)))
  masks$data <- function(..., list = character(), package = NULL, envir = globalenv()) {
    names <- c(as.character(substitute(list(...))[-1]), list)
    for (name in names) {
      objects <- course_data(name)
      if (is.null(objects)) utils::data(list = name, package = package, envir = envir) else list2env(objects, envir)
    }
    invisible(names)
  }
  delayedAssign("iris", course_data("iris")$iris %or% datasets::iris, assign.env = masks)
}

exported <- function(package, name) {
  if (package %in% names(STAND_INS)) {
    exports <- new.env()
    STAND_INS[[package]](exports)
    return(get(name, exports, inherits = FALSE))
  }
  own <- package %in% c("base", "utils", "grDevices", "datasets") && exists(name, masks, inherits = FALSE)
  if (own) masks[[name]] else getExportedValue(package, name)
}

# require() only warns; the want of its package shows later, as a function that is not found.
missing_package <- function(error) {
  if (inherits(error, "packageNotFoundError")) return(error$package[1])
  if (!grepl("could not find function", conditionMessage(error)[1])) return("")
  call <- conditionCall(error)
  beyond_stand_in <- is.call(call) && "NeuralNetTools" %in% search() &&
    deparse(call[[1]])[1] %in% c("garson", "olden", "lekprofile", "neuralweights")
  if (beyond_stand_in) "NeuralNetTools" else wanted$package %or% ""
}

# NeuralNetTools::plotnet: a line's width is its weight's size, and its colour the sign.
plot_network <- function(mod_in, ..., pos_col = "black", neg_col = "grey", circle_col = "lightblue") {
  weights <- lapply(translate(mod_in)$layers, `[[`, "weights")
  widths <- c(nrow(weights[[1]]), vapply(weights, ncol, 0))
  heights <- lapply(widths, function(n) (n:1 - 0.5) / n)
  graphics::plot.new()
  graphics::plot.window(c(0.8, length(widths) + 0.2), 0:1)
  for (n in seq_along(weights)) {
    w <- weights[[n]][seq_len(widths[n]), , drop = FALSE]
    graphics::segments(n, heights[[n]][row(w)], n + 1, heights[[n + 1]][col(w)],
      col = ifelse(w > 0, pos_col, neg_col), lwd = 0.2 + 4 * abs(w) / max(abs(w))
    )
  }
  graphics::points(rep(seq_along(widths), widths), unlist(heights),
    pch = 21, bg = unlist(circle_col)[1], cex = min(4, 60 / max(widths))
  )
  graphics::mtext(widths, side = 1, at = seq_along(widths))
}

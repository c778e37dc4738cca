# library() and its kin, and stand-ins for the packages that cannot be here.

# Each fills the environment that library() attaches. The real fpp2 holds the withheld ends of the series,
# conda-forge has no NeuralNetTools, rstudioapi needs RStudio, and the installers need a network.
installer <- function(exports) exports$install_github <- exports$install_version <- function(...) invisible()
STAND_INS <- list(
  fpp2 = function(exports) {
    lapply(names(SERIES), function(name) delayedAssign(name, series(name), assign.env = exports))
  },
  NeuralNetTools = function(exports) exports$plotnet <- plot_network,
  tidyverse = function(exports) NULL,
  devtools = installer,
  remotes = installer,
  rstudioapi = function(exports) {
    exports$getActiveDocumentContext <- exports$getSourceEditorContext <- function(...) list(path = job$entry)
    exports$getActiveProject <- function() dirname(job$entry)
    exports$isAvailable <- function(...) TRUE
  }
)

BROUGHT <- list(
  fpp2 = c("ggplot2", "forecast"),
  tidyverse = c("ggplot2", "tibble", "tidyr", "readr", "purrr", "dplyr", "stringr", "forcats", "lubridate")
)

attach_stand_in <- function(name) {
  for (package in BROUGHT[[name]]) require(package, character.only = TRUE, quietly = TRUE, warn.conflicts = FALSE)
  # As `package:name` R would look for its files, but detach() and search() work as well under either name.
  if (!name %in% search()) STAND_INS[[name]](attach(NULL, name = name))
  invisible(TRUE)
}

wanted <- new.env()

# library() and require(), which take a package's name with or without quotes. RStudio adds its own `lib.loc`.
loader <- function(original) {
  function(package, ..., lib.loc = NULL, character.only = FALSE) {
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

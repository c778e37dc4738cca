# Data sets as the course loads them, with the rows of the served folder in place of the packages' own.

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
  # Which of its columns the student takes cannot be seen.
  for (route in colnames(values)) opening(paste0(route, ".csv"))
  made <- stats::ts(values, start = SERIES[[name]][1], frequency = SERIES[[name]][2])
  if (name == "calls") structure(made, class = c("msts", "ts"), msts = c(169, 845)) else made
}

packaged <- function(name, package) {
  own <- new.env()
  utils::data(list = name, package = package, envir = own)
  own[[name]]
}

# Each gives the objects that data() makes under that name, or NULL where the lab does not use the set.
COURSE_DATA <- list(
  iris = function(table = served_table("iris")) {
    if (length(table)) list(iris = stats::setNames(data.frame(table[1:4], factor(table[[5]])), names(datasets::iris)))
  },
  wines = function(table = served_table("wines")) {
    if (length(table)) list(wines = filled(packaged("wines", "kohonen"), table[1:13]), vintages = factor(table[[14]]))
  },
  yeast = function(table = served_table("yeast")) {
    if (is.null(table)) return(NULL)
    yeast <- packaged("yeast", "kohonen")
    for (name in setdiff(names(yeast), "class")) {
      yeast[[name]] <- filled(yeast[[name]], table[colnames(yeast[[name]])])
      rownames(yeast[[name]]) <- table$gene
    }
    yeast$class[] <- table$class
    list(yeast = yeast)
  },
  snnsData = function() {
    sets <- packaged("snnsData", "RSNNS")
    for (name in names(sets)) {
      table <- served_table(sub("[.]pat$", "", name))
      if (length(table)) sets[[name]] <- filled(sets[[name]], table)
    }
    list(snnsData = sets)
  }
)

filled <- function(shaped, table) replace(shaped, TRUE, as.matrix(table))

course_data <- function(name) {
  if (name %in% names(SERIES)) return(structure(list(series(name)), names = name))
  if (name %in% names(COURSE_DATA)) COURSE_DATA[[name]]()
}

install_data <- function() {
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

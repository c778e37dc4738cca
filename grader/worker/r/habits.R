# What a script written in RStudio, on its author's own disk, needs to run here unchanged.

# Found before R's own functions by the student's code, and only by that.
masks <- attach(NULL, name = "grader")

# Replaces a package's function for every caller, and returns the function that it replaced.
patch <- function(package, name, wrap) {
  space <- asNamespace(package)
  original <- space[[name]]
  replacement <- wrap(original)
  attached <- paste0("package:", package)
  for (place in c(space, if (attached %in% search()) as.environment(attached))) {
    if (!exists(name, place, inherits = FALSE)) next
    unlockBinding(name, place)
    place[[name]] <- replacement
    lockBinding(name, place)
  }
  invisible(original)
}

last_part <- function(path) tolower(sub(".*[/\\\\]", "", sub("[?].*", "", path)))

# The served files that have been read, by name. They show whose variant a hand-in solves.
opened <- new.env()

opening <- function(path) {
  opened[[basename(path)]] <- TRUE
  path
}

# The course's copy comes first, whatever folder or address is written; then the hand-in's own file.
located <- function(path, note = opening) {
  if (!is.character(path) || length(path) != 1 || is.na(path) || !nzchar(path)) return(path)
  served <- job$served[[last_part(path)]]
  if (!is.null(served)) return(note(served))
  if (!is.na(file.size(path))) return(path)
  job$own[[last_part(path)]] %or% writable(path)
}

# A file in a folder that only its author has lives in the working folder.
writable <- function(path) {
  elsewhere <- grepl("\\\\", path) || !dir.exists(dirname(path))
  if (elsewhere && !grepl("^(https?|ftp)://", path)) sub(".*[/\\\\]", "", path) else path
}

`%or%` <- function(value, otherwise) if (is.null(value)) otherwise else value

# Makes the first argument of a function that reads or writes a file go through `find`.
redirect <- function(package, names, find = located) {
  for (name in names) {
    patch(package, name, function(original) {
      path <- as.name(names(formals(original))[1])
      body(original) <- bquote({
        if (!missing(.(path))) .(path) <- .(find)(.(path))
        .(body(original))
      })
      original
    })
  }
}

install_habits <- function() {
  install_files()
  ignored <- function(...) invisible()
  for (name in c("install.packages", "update.packages", "remove.packages", "chooseCRANmirror", "help", "?",
                 "memory.limit", "windowsFonts", "Sys.setlocale", "file.edit", "fix", "savePlot", "browser")) {
    masks[[name]] <- ignored
  }
  masks$View <- function(x, ...) print(utils::head(x, 10))
  masks$q <- masks$quit <- function(...) stop(structure(class = c("grader_quit", "condition"), list()))
  masks$set.seed <- function(seed, ...) {
    by_the_clock <- is.null(seed) || inherits(seed, "POSIXt") || "Sys.time" %in% all.names(substitute(seed))
    set.seed(if (by_the_clock) job$seed else seed, ...)
  }
}

install_files <- function() {
  # Nearly every reader and writer of R's own opens its file through one of these.
  for (name in c("file", "gzfile")) {
    patch("base", name, function(original) {
      function(description = "", open = "", ...) {
        original(if (grepl("^[wa]", open)) writable(description) else located(description), open, ...)
      }
    })
  }
  masks$url <- function(description, open = "", ...) file(description, open)
  masks$unz <- function(description, filename, open = "", ...) file(filename, open)
  masks$file.exists <- function(...) file.exists(vapply(c(...), located, "", identity, USE.NAMES = FALSE))
  masks$download.file <- download_file
  masks$unzip <- function(zipfile, ...) {
    if (isTRUE(file.size(located(zipfile)) > 0)) utils::unzip(located(zipfile), ...) else invisible(unlist(job$served))
  }
  masks$file.choose <- masks$choose.files <- choose_file
  masks$choose.dir <- function(...) getwd()
  masks$setwd <- function(dir) invisible(tryCatch(set_folder(dir), error = function(e) getwd()))
  masks$source <- function(file, local = FALSE, ..., encoding = NULL) {
    if (isTRUE(local)) local <- parent.frame()
    saved_as <- if (!is.character(file) || all(validUTF8(readLines(file, warn = FALSE)))) "UTF-8" else "CP1251"
    source(file, local, ..., encoding = saved_as)
  }
  readers <- list(
    readr = c("read_csv", "read_csv2", "read_delim", "read_table", "read_tsv"),
    readxl = c("read_excel", "read_xlsx", "read_xls"),
    data.table = "fread"
  )
  for (package in names(readers)) {
    setHook(packageEvent(package, "onLoad"), function(package, ...) redirect(package, readers[[package]]))
  }
  setHook(packageEvent("ggplot2", "onLoad"), function(...) redirect("ggplot2", "ggsave", writable))
}

set_folder <- function(dir) {
  inside <- startsWith(normalizePath(dir, "/", mustWork = TRUE), normalizePath(job$home, "/"))
  if (inside) setwd(dir) else getwd()
}

download_file <- function(url, destfile, ...) {
  served <- job$served[[last_part(url)]] %or% job$served[[last_part(destfile)]]
  if (!is.null(served)) {
    file.copy(opening(served), writable(destfile), overwrite = TRUE, copy.mode = FALSE)
  } else if (endsWith(last_part(url), ".zip") && length(job$served)) {
    # The course's archive: its files are found by name, so nothing has to come out of it.
    file.create(writable(destfile))
  } else {
    stop("there is no network here, and ", url, " is not among the course's data", call. = FALSE)
  }
  invisible(0L)
}

# Takes the first of the lab's data files that has not been read, or the last if all have.
choose_file <- function(...) {
  choices <- unlist(job$choices)
  if (!length(choices)) stop("nobody is here to choose a file: write its name", call. = FALSE)
  opening(c(choices[!basename(choices) %in% names(opened)], rev(choices))[1])
}

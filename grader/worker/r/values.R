# R's objects as the arrays and values of grader/evidence.py, and a request's arrays as R's.

MOST_NUMBERS <- 4e6
MOST_ITEMS <- 20000

base64 <- function(bytes) gsub("\n", "", jsonlite::base64_enc(bytes), fixed = TRUE)

# R keeps arrays column by column, and the evidence row by row.
as_array <- function(x, shape = dim(x) %or% length(x)) {
  if (is.null(x)) return(NULL)
  flat <- as.double(if (length(shape) > 1) aperm(array(as.double(x), shape)) else x)
  flat[is.na(flat)] <- NaN
  list(dtype = "float64", shape = I(as.integer(shape)), data = base64(writeBin(flat, raw(), endian = "little")))
}

from_array <- function(record) {
  shape <- unlist(record$shape)
  flat <- readBin(jsonlite::base64_dec(record$data), "double", prod(shape), endian = "little")
  if (length(shape) > 1) aperm(array(flat, rev(shape))) else flat
}

other <- function(type, error = "") list(kind = "other", type = type, error = error)

fields <- function(values) list(kind = "fields", fields = values)

# `special(x)` encodes a model or a function, and gives NULL for anything else.
encode <- function(x, special = function(x) NULL, depth = 0) {
  found <- special(x)
  if (!is.null(found)) return(found)
  x <- plainer(x)
  if (depth > 8 || length(x) > (if (is.list(x)) MOST_ITEMS else MOST_NUMBERS)) return(other(class(x)[1], "too large"))
  single <- length(x) == 1 && is.null(dim(x))
  if (is.character(x)) return(list(kind = "words", words = I(enc2utf8(paste0(x))), single = single))
  if (is.numeric(x) || is.logical(x)) {
    array <- if (single) as_array(x, integer()) else as_array(x)
    # TRUE is no claim of 100%.
    if (is.logical(x) && single && !is.na(x)) array[c("dtype", "data")] <- list("bool", base64(as.raw(x)))
    return(list(kind = "numbers", array = array))
  }
  if (!is.list(x) || (is.object(x) && !is.data.frame(x))) return(other(class(x)[1]))
  items <- lapply(x, encode, special, depth + 1)
  named <- length(x) && !is.null(names(x)) && all(nzchar(names(x))) && !anyDuplicated(names(x))
  if (named) fields(items) else list(kind = "items", items = unname(items))
}

plainer <- function(x) {
  if (inherits(x, "confusionMatrix")) x <- t(x$table)
  if (is.table(x) && length(dim(x)) == 2) return(square(x))
  if (is.data.frame(x)) {
    numbers <- all(vapply(x, function(column) is.numeric(column) || is.logical(column), NA))
    x <- if (numbers) as.matrix(x) else if (ncol(x) == 1) x[[1]] else x
  }
  if (is.factor(x)) as.character(x) else x
}

# table() leaves out a class that was never answered.
square <- function(counts) {
  labels <- unname(dimnames(counts))
  all <- labels[[which.max(lengths(labels))]]
  if (nrow(counts) == ncol(counts) || !length(all) || !all(unlist(labels) %in% all)) return(counts)
  full <- matrix(0, length(all), length(all), dimnames = list(all, all))
  full[labels[[1]], labels[[2]]] <- counts
  full
}

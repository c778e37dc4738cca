# Calls a student's functions: an `answer` on the probes, and the named ones of an exact-answers task.

PROBE_SECONDS <- 30
CALL_SECONDS <- 10
MOST_PASSES <- 8

# Leaves the student's random numbers and output as they would be without our call.
undisturbed <- function(work, seconds = Inf) {
  seed <- globalenv()$.Random.seed
  sink(nullfile())
  setTimeLimit(cpu = seconds)
  on.exit({
    setTimeLimit()
    sink()
    if (!is.null(seed)) assign(".Random.seed", seed, globalenv())
  })
  suppressMessages(suppressWarnings(work))
}

too_slow <- function(error) grepl("reached CPU time limit", conditionMessage(error)[1], fixed = TRUE)

# The contract gives a matrix of rows. The rest is what people write all the same.
ways <- function(f, probes, globals) {
  width <- NCOL(probes)
  tables <- Filter(function(x) (is.data.frame(x) || is.matrix(x)) && ncol(x) %in% (width + 0:1), globals)
  headers <- unique(lapply(tables, function(x) colnames(x)[seq_len(width)]))
  headers <- utils::head(Filter(length, headers), 4)
  with_table <- function(header) function() f(stats::setNames(as.data.frame(probes), header))
  each_row <- function(call) function() do.call(rbind, lapply(asplit(probes, 1), function(row) c(plainer(call(c(row))))))
  c(
    function() f(probes),
    if (width == 1) function() f(c(probes)),
    lapply(c(headers, list(paste0("V", seq_len(width)))), with_table),
    each_row(f),
    each_row(function(row) do.call(f, as.list(row)))
  )
}

probe <- function(f, probes, globals, by_hand) {
  errors <- character()
  for (way in ways(f, probes, globals)) {
    seen <- tryCatch(undisturbed(watched(way, by_hand), PROBE_SECONDS), error = identity)
    if (inherits(seen, "error")) {
      errors <- c(errors, words_of(seen))
      if (too_slow(seen)) break else next
    }
    answers <- plainer(seen$result)
    if (is.matrix(answers) && nrow(answers) != nrow(probes)) answers <- t(answers)
    if (is.atomic(answers) && NROW(answers) == nrow(probes)) {
      return(list(kind = "function", answers = encode(answers), passes = passes(seen$calls, nrow(probes))))
    }
    errors <- c(errors, sprintf("it returned %s, not one answer for each of %d rows", class(answers)[1], nrow(probes)))
  }
  list(kind = "function", error = errors[1])
}

# Runs `way`, noting what enters and leaves each network. One written by hand shows by its first weights.
watched <- function(way, by_hand) {
  calls <- list()
  note <- function(model, rep, entered, left = NULL) {
    calls[[length(calls) + 1]] <<- list(model = model, rep = rep, entered = entered, left = left)
  }
  watch_method <- function(package, class, wrap) {
    name <- paste0("predict.", class)
    original <- patch(package, name, wrap)
    registerS3method("predict", class, asNamespace(package)[[name]], asNamespace("stats"))
    function() {
      patch(package, name, function(watching) original)
      registerS3method("predict", class, original, asNamespace("stats"))
    }
  }
  raw_outputs <- function(original) {
    function(object, newdata, ...) {
      if (missing(newdata)) return(original(object, ...))
      result <- original(object, newdata, ...)
      note(object, 1, entering(object, newdata), original(object, newdata))
      result
    }
  }
  with_rep <- function(original) {
    function(object, newdata, rep = 1, ...) {
      result <- original(object, newdata, rep, ...)
      note(object, rep, entering(object, newdata), if (is.list(result)) result[[length(result)]] else result)
      result
    }
  }
  methods <- list(list("nnet", "nnet", raw_outputs), list("RSNNS", "rsnns", raw_outputs), list("neuralnet", "nn", with_rep))
  undo <- lapply(Filter(function(m) isNamespaceLoaded(m[[1]]), methods), function(m) do.call(watch_method, m))
  on.exit(for (step in undo) step())
  if (length(by_hand)) {
    masks$`%*%` <- function(x, y) {
      for (model in by_hand) {
        rows <- rows_through(x, y, Find(is.numeric, model$layers[[1]]))
        if (!is.null(rows)) note(model, 1, rows)
      }
      x %*% y
    }
    on.exit(rm("%*%", envir = masks), add = TRUE)
  }
  result <- way()
  list(result = result, calls = calls)
}

rows_through <- function(x, y, weights) {
  is_weights <- function(w) identical(c(w), c(weights)) || identical(c(t(w)), c(weights))
  if (is_weights(y)) matrix(x, ncol = NROW(y)) else if (is_weights(x)) t(matrix(y, nrow = NCOL(x)))
}

# One pass for each network, whether it got all the rows at once, in batches or one at a time.
passes <- function(calls, rows) {
  ids <- vapply(calls, function(call) snapshot_of(call$model, "answer", call$rep), "")
  lapply(utils::head(unique(ids), MOST_PASSES), function(id) {
    same <- calls[ids == id]
    whole <- Find(function(call) nrow(call$entered) == rows, same)
    joined <- function(part) whole[[part]] %or% do.call(rbind, lapply(same, `[[`, part)) %or% numeric()
    list(snapshot = id, sample = list(entered = as_array(joined("entered")), left = as_array(joined("left"))))
  })
}

# JSON's lists of numbers or of words are vectors, and {"array": ...} is an array.
argument <- function(x) {
  if (!is.list(x)) return(if (is.numeric(x)) as.double(x) else x)
  if (identical(names(x), "array")) return(from_array(x$array))
  items <- lapply(x, argument)
  scalars <- length(x) && is.null(names(x)) && !any(vapply(x, function(item) is.list(item) || is.null(item), NA))
  if (scalars && length(unique(lapply(items, class))) == 1) unlist(items) else items
}

# The results of a request's calls. A function that has once looped is not called again.
call_all <- function(calls, globals) {
  looped <- list()
  items <- lapply(calls, function(call) {
    name <- call[["function"]]
    if (!is.function(globals[[name]])) return(other("Error", paste("there is no function", name)))
    looped[[name]] %or% tryCatch(
      encode(undisturbed(do.call(globals[[name]], lapply(call$arguments, argument)), CALL_SECONDS)),
      error = function(e) {
        failure <- other("Error", words_of(e))
        if (too_slow(e)) looped[[name]] <<- failure
        failure
      }
    )
  })
  list(kind = "items", items = items)
}

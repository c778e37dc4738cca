# Runs one hand-in. relay.py starts R, sources this file into an environment of its own, and calls main().
#
# That environment's parent is base, so a student's `c` or `rm(list = ls())` cannot reach these functions.
# Events go to standard output among the student's text, each as the byte 0x1e, JSON, and a line end.

emit <- function(event, ...) {
  json <- jsonlite::toJSON(list(event = event, ...), auto_unbox = TRUE, null = "null", digits = NA)
  # Connection 1 is the real output, whatever sink() the student has open.
  suspendInterrupts(cat("\x1e", json, "\n", sep = "", file = getConnection(1L)))
}

main <- function() {
  own <- parent.env(environment())
  folder <- Sys.getenv("GRADER_DRIVER")
  parts <- c("statements", "figures", "habits", "packages", "data", "values", "models", "functions", "made", "collect")
  for (part in parts) {
    eval(parse(file.path(folder, paste0(part, ".R")), keep.source = FALSE, encoding = "UTF-8"), own)
  }
  own$job <- jsonlite::read_json(Sys.getenv("GRADER_ORDER"))
  options(width = 100, max.print = 2000, keep.source = FALSE)
  install_habits()
  install_figures()
  install_packages()
  install_data()
  install_made()
  emit("ready")

  cell <- 0L
  for (piece in if (job$script) script_statements(job$cells[[1]]) else notebook_cells(job$cells)) {
    cell <- piece$cell
    emit("cell", cell = cell, source = piece$source)
    error <- run_piece(piece)
    quit <- inherits(error, "grader_quit")
    if (!is.null(error) && !quit) report(error)
    looking({
      send_figures(cell, close = !job$script)
      collect(cell)
    })
    if (quit) break
  }
  looking(collect(cell, last = TRUE))
  looking(send_figures(cell, close = TRUE))
  emit("end")
}

# An object that breaks our look at it, or the time limit falling on that look, must not end the run.
looking <- function(work) {
  tryCatch(suppressWarnings(work), error = function(e) NULL, interrupt = function(e) NULL)
}

# Evaluates as the console does, and returns the condition that stopped it, if any.
run_piece <- function(piece) {
  if (inherits(piece$code, "error")) return(piece$code)
  # rm(list = ls(all.names = TRUE)) takes the generator's state with it, and R would seed it from the clock.
  if (!exists(".Random.seed", globalenv(), inherits = FALSE)) set.seed(job$seed)
  # Only the student's code is worth compiling: ours runs too few times.
  compiler::enableJIT(3)
  on.exit(compiler::enableJIT(0))
  tryCatch(
    withCallingHandlers(
      for (statement in piece$code) {
        result <- withVisible(eval(statement, globalenv()))
        if (result$visible) eval(quote(base::print(x)), list(x = result$value), globalenv())
      },
      warning = function(w) {
        if (getOption("warn") %in% 0:1) emit("stderr", text = paste0("Warning: ", words_of(w), "\n"))
        if (getOption("warn") < 2) tryInvokeRestart("muffleWarning")
      },
      message = function(m) {
        emit("stderr", text = words_of(m))
        tryInvokeRestart("muffleMessage")
      }
    ),
    error = identity, interrupt = identity, grader_quit = identity
  )
}

words_of <- function(condition) {
  substr(iconv(paste(conditionMessage(condition), collapse = "\n"), "", "UTF-8", sub = "?"), 1, 5000)
}

report <- function(error) {
  if (inherits(error, "interrupt")) return(emit("interrupted"))
  call <- conditionCall(error)
  ours <- !is.call(call) || identical(call, quote(eval(statement, globalenv()))) || identical(call[[1]], quote(original))
  greedy <- grepl("^cannot allocate (vector|memory)|^std::bad_alloc", words_of(error))
  emit("error", error = list(
    name = if (inherits(error, "grader_syntax")) "SyntaxError" else if (greedy) "MemoryError" else "Error",
    text = words_of(error),
    traceback = if (ours) "" else paste("In", deparse(call, nlines = 1)),
    missing_library = missing_package(error)
  ))
}

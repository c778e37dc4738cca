# A program as pieces: list(cell, source, code), where `code` is what R parsed or the syntax error.

parsed <- function(lines, first = 1L, keep.source = FALSE) {
  # Leading empty lines make R's messages count lines as the file does.
  tryCatch(
    parse(text = c(character(first - 1L), lines), keep.source = keep.source, encoding = "UTF-8"),
    error = function(e) errorCondition(sub("^<text>:", "", conditionMessage(e)), class = "grader_syntax")
  )
}

# Code pasted from a handout has no-break spaces, which R accepts on Windows.
lines_of <- function(text) strsplit(gsub("[\ufeff\u00a0]", " ", text), "\r\n|\r|\n")[[1]]

notebook_cells <- function(cells) {
  lapply(seq_along(cells), function(n) list(cell = n, source = cells[[n]], code = parsed(lines_of(cells[[n]]))))
}

# Statements that share a line are one piece, and the comments above a statement are shown with it.
script_statements <- function(text) {
  lines <- lines_of(text)
  spans <- statement_spans(lines)
  shown <- c(0L, vapply(spans, `[`, 0, 2))
  lapply(seq_along(spans), function(n) {
    span <- spans[[n]]
    source <- lines[(shown[n] + 1):(if (n == length(spans)) length(lines) else span[2])]
    code <- parsed(lines[span[1]:span[2]])
    if (inherits(code, "error")) code <- parsed(lines[span[1]:span[2]], span[1])
    list(cell = span[1], source = trimws(paste(source, collapse = "\n"), whitespace = "\n"), code = code)
  })
}

statement_spans <- function(lines) {
  whole <- parsed(lines, keep.source = TRUE)
  if (inherits(whole, "error")) return(console_spans(lines))
  spans <- list()
  for (place in attr(whole, "srcref")) {
    n <- length(spans)
    if (n && place[7] <= spans[[n]][2]) spans[[n]][2] <- place[8] else spans[[n + 1]] <- place[7:8]
  }
  spans
}

# Students run a script line by line, so one with a syntax error still works for them. Read it as the console
# would: take lines until they make a statement or an error, and go on from the next.
console_spans <- function(lines) {
  spans <- list()
  first <- 1L
  for (last in seq_along(lines)) {
    code <- parsed(lines[first:last])
    unfinished <- inherits(code, "error") && grepl("^[^\n]*(end of input|INCOMPLETE_STRING)", code$message)
    if (unfinished && last < length(lines)) next
    if (length(code)) spans[[length(spans) + 1]] <- c(first, last)
    first <- last + 1L
  }
  spans
}

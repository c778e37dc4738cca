# Every graphics device that a hand-in opens writes PNG pages into one folder.

MOST_OPEN <- 16
figures <- new.env()
figures$devices <- list()
figures$opened <- 0L
figures$begun_in <- list()

open_device <- function(copy_to = NULL) {
  figures$devices <- Filter(is_open, figures$devices)
  # neuralnet opens a window for each plot and closes none, and R has room for 63.
  if (length(figures$devices) >= MOST_OPEN) grDevices::dev.off(figures$devices[[1]]$number)
  figures$opened <- figures$opened + 1L
  stem <- file.path(job$figures, sprintf("%06d", figures$opened))
  # As large as a zoomed plot pane: a 5 x 6 grid of plots with the default margins has to fit.
  grDevices::png(paste0(stem, "-%06d.png"), width = 960, height = 720, res = 84)
  figures$devices[[stem]] <- list(number = grDevices::dev.cur(), stem = stem)
  if (is.character(copy_to)) file.create(writable(copy_to))
  invisible()
}

is_open <- function(device) {
  path <- attr(get(".Devices", baseenv())[device$number][[1]], "filepath")
  is.character(path) && startsWith(path, device$stem)
}

install_figures <- function() {
  options(device = function(...) open_device())
  for (name in c("windows", "win.graph", "x11", "X11", "quartz")) masks[[name]] <- function(...) open_device()
  for (name in c("png", "jpeg", "bmp", "tiff", "svg", "pdf")) {
    masks[[name]] <- function(filename = NULL, ...) open_device(filename)
  }
  # RStudio always has its plot pane to close.
  masks$dev.off <- function(which = grDevices::dev.cur()) if (which > 1) invisible(grDevices::dev.off(which))
}

# A device's last page is still being drawn on: lines() follows plot() in a statement of its own. So a page is
# sent once it is finished, under the cell that began it.
send_figures <- function(cell, close) {
  if (close) grDevices::graphics.off()
  pages <- list.files(job$figures, full.names = TRUE)
  if (!length(pages)) return()
  stems <- sub("-[0-9]+[.]png$", "", pages)
  unfinished <- !duplicated(stems, fromLast = TRUE) & stems %in% names(Filter(is_open, figures$devices))
  figures$begun_in[setdiff(pages, names(figures$begun_in))] <- cell
  for (page in pages[!unfinished]) {
    emit("figure", cell = figures$begun_in[[page]], data = base64(readBin(page, "raw", file.size(page))))
    unlink(page)
  }
}

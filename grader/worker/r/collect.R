# The hand-in contract in R: after every statement, send whatever the program has made or marked.

DEPTH <- 3
WIDTH <- 64
MOST_VISITS <- 5000

sent <- new.env()
sent$states <- sent$scalings <- sent$parts <- sent$stamps <- list()

collect <- function(cell, last = FALSE) {
  sent$cell <- cell
  globals <- as.list(globalenv(), sorted = TRUE)
  models <- c(look(globals), look(take_made()))
  files <- sort(names(opened))
  if (length(files) && changed("opened", files)) send_marked(list(task = ""), "opened", encode(files))
  for (request in job$requests) looking(mark(request, "reported", globals, encode))
  for (request in job$requests) {
    if (length(request$parts)) looking(find_parts(request, models, globals))
    looking(mark(request, "answer", globals, function(x) encode_answer(x, request, models, globals), last))
    functions <- lapply(unique(vapply(request$calls, `[[`, "", "function")), function(name) globals[[name]])
    if (length(functions) && changed(paste(request$task, "calls"), stamp(functions, globals))) {
      looking(send_marked(request, "calls", call_all(request$calls, globals)))
    }
  }
}

# Sends the models and scalers among the globals and in their lists, and returns the models.
look <- function(globals) {
  models <- list()
  level <- globals
  for (depth in 0:DEPTH) {
    deeper <- list()
    for (n in seq_len(min(length(level), MOST_VISITS))) {
      x <- level[[n]]
      name <- names(level)[n]
      if (missing(x)) next
      # Most globals are numbers and tables, which matter only if they tell how they were scaled.
      if ((!is.list(x) || inherits(x, "data.frame")) && !any(SCALING_MARKS %in% names(attributes(x)))) next
      looking(if (is.null(framework_of(x))) {
        send_scaling(x, name)
        if (is.list(x) && !is.data.frame(x)) deeper <- c(deeper, children(x, name))
      } else {
        models[[length(models) + 1]] <- x
        for (rep in seq_len(if (inherits(x, "nn")) length(x$weights) else 1)) snapshot_of(x, name, rep)
        # The course scales a map's data inside the call, so only the map knows how.
        if (inherits(x, "kohonen")) for (table in x$data) send_scaling(table, name)
      })
    }
    level <- deeper
  }
  models
}

children <- function(x, name) {
  x <- unclass(x)
  keys <- names(x) %or% character(length(x))
  names(x) <- ifelse(nzchar(keys), paste0(name, "$", keys), sprintf("%s[[%d]]", name, seq_along(x)))[seq_along(x)]
  utils::tail(x, WIDTH)
}

# The place of `thing` among those already sent of its kind, negative if it is new.
place_of <- function(kind, thing) {
  known <- Position(function(old) identical(old, thing), sent[[kind]], right = TRUE)
  if (!is.na(known)) return(known)
  sent[[kind]] <- c(sent[[kind]], list(thing))
  -length(sent[[kind]])
}

send_scaling <- function(x, name) {
  scaling <- scaling_of(x)
  if (!is.null(scaling) && place_of("scalings", scaling) < 0) {
    emit("scaler", name = name, cell = sent$cell, scale = as_array(scaling$scale), shift = as_array(scaling$shift))
  }
}

# The id of a model's record as it is now, which is sent if it has not been.
snapshot_of <- function(model, name, rep = 1) {
  place <- place_of("states", state_of(model, rep))
  id <- paste0("m", abs(place))
  if (place < 0) {
    found <- tryCatch(undisturbed(portable(model, rep)), error = function(e) list(problem = words_of(e)))
    name <- if (rep > 1) sprintf("%s, rep = %d", name, as.integer(rep)) else name
    family <- if (inherits(model, c("kohonen", "som"))) "map" else "network"
    emit("model", id = id, name = name, cell = sent$cell, framework = framework_of(model), family = family, weights = found)
  }
  id
}

portable <- function(model, rep) {
  found <- translate(model, rep)
  if (is.null(found$layers)) return(lapply(found, as_array))
  inputs <- NROW(found$layers[[1]]$weights)
  rows <- matrix(0.5 + 0.45 * sin(seq_len(3 * inputs)), 3)
  left <- own_answers(model, rep, rows)
  list(
    layers = lapply(found$layers, function(l) replace(l, c("weights", "bias"), list(as_array(l$weights), as_array(l$bias)))),
    classes = I(as.character(found$classes)),
    sample = if (!is.null(left)) list(entered = as_array(rows), left = as_array(left))
  )
}

changed <- function(key, now) {
  differs <- !identical(sent$stamps[[key]], list(now))
  sent$stamps[[key]] <- list(now)
  differs
}

# A value, with the globals that its functions name, directly or through other functions.
stamp <- function(value, globals) {
  named <- character()
  functions <- Filter(is.function, if (is.list(value) && !is.object(value)) value else list(value))
  while (length(functions)) {
    new <- setdiff(intersect(unlist(lapply(functions, function(f) all.names(body(f)))), names(globals)), named)
    named <- c(named, new)
    functions <- Filter(is.function, globals[new])
  }
  list(value, globals[named])
}

send_marked <- function(request, role, value) {
  emit("marked", task = request$task, role = role, cell = sent$cell, value = value)
}

mark <- function(request, role, globals, encoder, last = FALSE) {
  markers <- unlist(if (role == "answer") request$answer_names else request$claim_names)
  name <- intersect(markers, names(globals))[1]
  if (is.na(name)) return()
  value <- globals[[name]]
  key <- paste(request$task, role)
  # A function may depend on more than it names, so it is called once more at the end.
  again <- last && is.function(value) && !identical(sent$stamps[[paste(key, "at")]], sent$cell)
  if (changed(key, stamp(value, globals)) || again) {
    sent$stamps[[paste(key, "at")]] <- sent$cell
    send_marked(request, role, encoder(value))
  }
}

encode_answer <- function(answer, request, models, globals) {
  by_hand <- utils::tail(Filter(function(model) framework_of(model) == "R", models), 2)
  special <- function(x) {
    if (is.function(x)) {
      if (is.null(request$probes)) return(list(kind = "function", error = "this task takes a model, not a function"))
      return(probe(x, as.matrix(from_array(request$probes)), globals, by_hand))
    }
    if (is.null(framework_of(x))) return(if (inherits(x, "nn")) other("NULL", "neuralnet did not converge"))
    model <- list(kind = "model", snapshot = snapshot_of(x, "answer"))
    if (framework_of(x) != "R") return(model)
    by_hand <<- list(x)
    if (is.function(x[["predict"]]) && !is.null(request$probes)) return(special(x$predict))
    rest <- x[setdiff(names(x), c("layers", "classes", "predict"))]
    if (length(rest)) fields(c(lapply(rest, encode), list(model = model))) else model
  }
  if (inherits(answer, "train")) answer <- answer$finalModel
  if (is.list(answer) && !is.object(answer) && inherits(answer[["som"]], "kohonen")) answer <- map_parts(answer)
  encode(answer, special)
}

# A map's data as one table with the map's columns, and its clusters as one label each.
map_parts <- function(answer) {
  data <- answer[["data"]]
  if (is.list(data) && !is.data.frame(data)) {
    used <- map_layers(answer$som)
    answer$data <- do.call(cbind, data[names(answer$som$codes)[used] %or% used])
  }
  if (inherits(answer[["clusters"]], "kmeans")) answer$clusters <- answer$clusters$cluster
  answer
}

# With no marking, a map knows its data, and its clusters are whatever gives each unit one of a few labels.
find_parts <- function(request, models, globals) {
  found <- function(part, value, made = value) {
    if (part %in% request$parts && !is.null(value) && place_of("parts", list(request$task, value)) < 0) {
      send_marked(request, "found", fields(structure(list(encode(made)), names = part)))
    }
  }
  for (map in Filter(function(model) inherits(model, "kohonen"), models)) {
    tables <- map[["data"]][map_layers(map)]
    found("data", tables, do.call(cbind, tables))
    for (name in names(globals)) {
      labels <- if (inherits(globals[[name]], "kmeans")) globals[[name]]$cluster else globals[[name]]
      each_unit <- (is.integer(labels) || is.factor(labels)) && length(labels) == nrow(map$grid$pts)
      from_one <- each_unit && !is.table(labels) && setequal(as.integer(labels), seq_along(unique(labels)))
      if ((from_one && anyDuplicated(labels)) || (name == "clusters" && is.atomic(labels))) found("clusters", labels)
    }
  }
}

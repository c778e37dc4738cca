"""One module per kind of task: its data, its hidden inputs, its metrics and its floor."""

import importlib

from grader.tasks.base import Task

KINDS = (
    "autoencoder",
    "classification",
    "exact",
    "forecast",
    "function",
    "map",
    "next-word",
    "patterns",
    "pictures",
    "rbm",
    "regression",
    "vae",
)


def task_class(kind: str) -> type[Task]:
    """The task of that `kind`. Only its own module is imported."""
    module = importlib.import_module(f"{__name__}.{kind.replace('-', '_')}")
    classes = (c for c in vars(module).values() if isinstance(c, type) and issubclass(c, Task))
    return next(c for c in classes if c.__module__ == module.__name__ and "kind" in c.model_fields)

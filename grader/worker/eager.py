"""PyTorch without the upkeep of its compiler and its profiler, for as long as neither is in use.

The compiler takes as long to import as torch does, and an optimiser wants it only to say "do not compile me".
No arithmetic changes. Where a version of torch has other names than these, it simply keeps its upkeep.
"""

import sys
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import wrapt

Function = Callable[..., Any]


def install() -> None:
    """Before torch is imported, since its modules apply these decorators as they load."""
    wrapt.register_post_import_hook(_fences, "torch._compile")
    wrapt.register_post_import_hook(_steps, "torch.optim.optimizer")
    wrapt.register_post_import_hook(_labels, "torch.autograd.profiler")


def _until_compiling(plain: Function, own: Function) -> Function:
    @wraps(own)
    def either(*args: Any, **kwargs: Any) -> Any:
        return (own if "torch._dynamo" in sys.modules else plain)(*args, **kwargs)

    return either


def _fences(module: Any) -> None:
    def fence(fn: Function | None = None, recursive: bool = True) -> Function:
        return _until_compiling(fn, own(fn, recursive)) if fn else partial(fence, recursive=recursive)

    own: Any = getattr(module, "_disable_dynamo", None)
    if own:
        module._disable_dynamo = fence


def _steps(module: Any) -> None:
    def decorate(step: Function) -> Function:
        def plain(optimiser: Any, *args: Any, **kwargs: Any) -> Any:
            with module.torch.set_grad_enabled(optimiser.defaults["differentiable"]):
                return step(optimiser, *args, **kwargs)

        return _until_compiling(plain, own(step))

    own: Any = getattr(module, "_use_grad_for_differentiable", None)
    if own:
        module._use_grad_for_differentiable = decorate


def _labels(module: Any) -> None:
    """Each step and each batch is labelled for the profiler, at a cost that a small network feels."""
    if not hasattr(module, "_is_profiler_enabled"):
        return
    enter, leave = module.record_function.__enter__, module.record_function.__exit__

    def entering(label: Any) -> Any:
        return enter(label) if module._is_profiler_enabled else label

    def leaving(label: Any, *error: object) -> Any:
        return None if label.record is None else leave(label, *error)

    module.record_function.__enter__, module.record_function.__exit__ = entering, leaving

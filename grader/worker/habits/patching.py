"""Wrapping a function of a library, now if it is loaded and else when the job imports it."""

import os
from collections.abc import Callable
from typing import Any

import wrapt

Wrapper = Callable[..., Any]
"""Takes the original function, then the call's arguments."""


def wrap(module: str, name: str, wrapper: Wrapper) -> None:
    def call(wrapped: Any, instance: Any, args: Any, kwargs: Any) -> Any:
        return wrapper(wrapped, *args, **kwargs)

    def hook(loaded: Any) -> None:
        try:
            wrapt.wrap_function_wrapper(loaded, name, call)
        except AttributeError:
            return  # Another version of the library: it must still import.

    wrapt.register_post_import_hook(hook, module)


def as_text(path: object) -> str | None:
    """`None` for a descriptor, an open file and the like."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    return text if isinstance(text, str) else None


def redirected(path: Any, resolve: Callable[[str], str]) -> Any:
    text = as_text(path)
    return path if text is None or (found := resolve(text)) == text else found


def redirect(
    module: str, name: str, resolve: Callable[[str], str], keyword: str = "path", at: int = 0
) -> None:
    """Pass one argument of a function through `resolve`."""

    def wrapper(wrapped: Wrapper, /, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("dir_fd") is not None:
            return wrapped(*args, **kwargs)
        if len(args) > at:
            args = (*args[:at], redirected(args[at], resolve), *args[at + 1 :])
        elif keyword in kwargs:
            kwargs[keyword] = redirected(kwargs[keyword], resolve)
        return wrapped(*args, **kwargs)

    wrap(module, name, wrapper)

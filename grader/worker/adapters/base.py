"""What every adapter provides, and the little that they share."""

import sys
import sysconfig
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from grader.evidence import Sample
from grader.network.format import Network

Tensor = NDArray[Any]
Shape = tuple[int, ...]
SAMPLE_ROWS = 3
_CHECKED = 8192
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


class UnsupportedError(Exception):
    """A model that cannot be translated. The text names the operation or layer."""


@dataclass(frozen=True)
class Reading:
    network: Network
    sample: Sample | None = None
    family: Literal["network", "map", "rbm"] = "network"
    classes: tuple[str, ...] = ()


class Catch:
    """Notes each outermost call of a model while a student's function runs."""

    def __init__(self) -> None:
        self.calls: list[tuple[object, object, object]] = []
        self._inside = False

    def around(self, model: object, entered: object, call: Callable[[], Any]) -> Any:
        if self._inside:
            return call()
        self._inside = True
        try:
            left = call()
        finally:
            self._inside = False
        # As arrays at once: the function may go on to change them in place.
        self.calls.append((model, _copied(entered), _copied(left)))
        return left


def _copied(value: object) -> Tensor:
    try:
        return np.array(as_array(value[0] if isinstance(value, tuple) else value))
    except (TypeError, ValueError, RuntimeError, NotImplementedError):
        return np.empty(0)


class Adapter(ABC):
    """Made once its framework has been imported, so that it can start watching."""

    framework: ClassVar[str]

    @abstractmethod
    def knows(self, kind: type) -> bool:
        """Whether objects of this class may be models."""

    @abstractmethod
    def state(self, model: Any) -> Hashable | None:
        """Cheaply, something that changes when the model does; `None` if there is nothing to record yet."""

    @abstractmethod
    def read(self, model: Any, shapes: Sequence[Shape], method: str | None = None) -> Reading:
        """Translate a model, or one method of it, and leave it as it was."""

    def parts(self, model: Any) -> dict[str, object]:
        """Its attributes that are models in their own right, such as an encoder."""
        return {}

    def layers(self, model: Any) -> Iterable[object]:
        return ()

    def catching(self, catch: Catch, models: Sequence[Any]) -> AbstractContextManager[object]:
        """While a function runs: report calls of models, and put back what it does to `models`."""
        return nullcontext()

    def close(self) -> None:  # noqa: B027
        """Stop watching."""


@lru_cache(maxsize=1024)
def is_students(thing: Any) -> bool:
    """Whether a class or a function is the student's own, so that it may hold models."""
    module = thing.__module__
    if thing.__name__ == "SimpleNamespace" or module == "__main__" or module not in sys.modules:
        return True
    file = getattr(sys.modules[module], "__file__", None)
    return isinstance(file, str) and not file.startswith(_LIBRARIES) and "site-packages" not in file


def as_array(value: Any) -> Tensor:
    """An array, a tensor of any framework, a table or a picture. It may share the value's memory."""
    if hasattr(value, "detach"):
        value = value.detach().cpu()
        value = value.float() if "bfloat" in str(value.dtype) else value
        return np.asarray(value.numpy())
    return np.asarray(value.toarray() if hasattr(value, "toarray") else value)


def checksum(array: Tensor) -> int:
    """Of a large array, only of numbers spread over it: training changes nearly all."""
    if array.size > _CHECKED:
        array = array.flat[:: array.size // _CHECKED | 1]
    return zlib.crc32(array.tobytes())


def sample_rows(shape: Shape, words: int | None = None) -> Tensor:
    """Rows to compare a model with its replay on: word numbers below `words`, or small positive ones."""
    # Not `default_rng`, which a job's seeding replaces with one that counts its calls.
    generator, size = np.random.Generator(np.random.PCG64(0)), (SAMPLE_ROWS, *shape)
    return generator.uniform(0.05, 1, size) if words is None else generator.integers(0, words, size)


def first_that_works(attempts: Iterable[Callable[[], Reading]]) -> Reading:
    """A failure to translate tells more than a failure to run, which may be a wrong guess of the input."""
    errors: list[Exception] = []
    for attempt in attempts:
        try:
            return attempt()
        except Exception as error:
            errors.append(error)
    errors.sort(key=lambda error: not isinstance(error, UnsupportedError))
    raise errors[0] if errors else UnsupportedError("unknown input shape")


@contextmanager
def patched(owner: Any, name: str, value: object) -> Iterator[None]:
    missing = object()
    original = vars(owner).get(name, missing)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if original is missing:
            delattr(owner, name)
        else:
            setattr(owner, name, original)

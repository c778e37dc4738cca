"""The part of torchvision that these labs use, for where it cannot be installed beside torch."""

from typing import Any

from . import datasets, transforms, utils
from ._absent import absent

__all__ = ["datasets", "transforms", "utils"]
__version__ = "0.0.0"


def __getattr__(name: str) -> Any:
    raise absent(__name__, name)

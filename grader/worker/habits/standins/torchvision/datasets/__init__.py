from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from .._absent import absent
from .mnist import MNIST, FashionMNIST, Labelled

__all__ = ["MNIST", "FashionMNIST", "ImageFolder"]


class ImageFolder(Labelled):
    def __init__(
        self,
        root: str | Path,
        transform: Callable[[Any], Any] | None = None,
        target_transform: Callable[[Any], Any] | None = None,
    ) -> None:
        self.root, self.transform, self.target_transform = root, transform, target_transform
        self.classes = sorted(path.name for path in Path(root).iterdir() if path.is_dir())
        self.samples = self.imgs = [
            (str(path), index)
            for index, name in enumerate(self.classes)
            for path in sorted(Path(root, name).rglob("*"))
            if path.suffix.lower() in Image.registered_extensions()
        ]
        self.targets = [index for _, index in self.samples]

    def picture(self, index: int) -> Image.Image:
        with Image.open(self.samples[index][0]) as picture:
            return picture.convert("RGB")


def __getattr__(name: str) -> Any:
    raise absent(__name__, name)

"""The usual transforms, with torchvision's arguments. Random ones draw from torch's generator, as there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from PIL import Image, ImageEnhance, ImageOps

from ._absent import absent

Size = int | Sequence[int]
Spread = float | Sequence[float]


def _uniform(spread: Spread, centre: float = 0) -> float:
    low, high = spread if isinstance(spread, Sequence) else (centre - spread, centre + spread)
    return float(low + (high - low) * torch.rand(()))


def _pair(size: Size) -> tuple[int, int]:
    return (size[0], size[-1]) if isinstance(size, Sequence) else (size, size)


@dataclass
class Compose:
    transforms: Sequence[Callable[[Any], Any]]

    def __call__(self, picture: Any) -> Any:
        for transform in self.transforms:
            picture = transform(picture)
        return picture


@dataclass
class Lambda:
    lambd: Callable[[Any], Any]

    def __call__(self, picture: Any) -> Any:
        return self.lambd(picture)


class ToTensor:
    def __call__(self, picture: Any) -> Any:
        array = np.atleast_3d(picture).transpose(2, 0, 1)
        scaled = array.astype(np.float32, order="C") / 255 if array.dtype == np.uint8 else array.copy()
        return torch.from_numpy(scaled)


@dataclass
class ToPILImage:
    mode: str | None = None

    def __call__(self, picture: Any) -> Image.Image:
        array = np.asarray(
            picture.detach().movedim(0, -1) if torch.is_tensor(picture) and picture.dim() == 3 else picture
        )
        array = array if array.dtype == np.uint8 else (array * 255).astype(np.uint8)
        return Image.fromarray(array[..., 0] if array.shape[2:] == (1,) else array)


class Normalize:
    def __init__(self, mean: Spread, std: Spread, inplace: bool = False) -> None:
        self.mean, self.std = mean, std
        self._mean, self._std = (
            torch.as_tensor(x, dtype=torch.float32).reshape(-1, 1, 1) for x in (mean, std)
        )

    def __call__(self, tensor: Any) -> Any:
        return (tensor - self._mean) / self._std


class _OnPicture:
    """Works on a PIL picture; a tensor goes through it a channel at a time, with the same random draws."""

    def apply(self, picture: Image.Image) -> Image.Image:
        raise NotImplementedError

    def __call__(self, picture: Any) -> Any:
        if not torch.is_tensor(picture):
            return self.apply(picture)
        state, planes = torch.get_rng_state(), []
        for plane in picture.flatten(0, -3).float().numpy():
            torch.set_rng_state(state)
            planes.append(np.asarray(self.apply(Image.fromarray(plane))))
        return torch.from_numpy(np.stack(planes)).unflatten(0, picture.shape[:-2]).to(picture.dtype)


@dataclass
class Resize(_OnPicture):
    size: Size
    interpolation: object = None
    antialias: bool | None = True

    def apply(self, picture: Image.Image) -> Image.Image:
        height, width = _pair(self.size)
        if isinstance(self.size, int):
            width, height = (self.size * side // min(picture.size) for side in picture.size)
        return picture.resize((width, height), Image.Resampling.BILINEAR)


@dataclass
class CenterCrop(_OnPicture):
    size: Size

    def apply(self, picture: Image.Image) -> Image.Image:
        height, width = _pair(self.size)
        left, top = round((picture.width - width) / 2), round((picture.height - height) / 2)
        return picture.crop((left, top, left + width, top + height))


@dataclass
class RandomCrop(_OnPicture):
    size: Size
    padding: int = 0

    def apply(self, picture: Image.Image) -> Image.Image:
        picture, (height, width) = ImageOps.expand(picture, self.padding), _pair(self.size)
        left, top = (
            int(torch.randint(room + 1, ())) for room in (picture.width - width, picture.height - height)
        )
        return picture.crop((left, top, left + width, top + height))


@dataclass
class RandomResizedCrop(_OnPicture):
    size: Size
    scale: Sequence[float] = (0.08, 1.0)
    ratio: Sequence[float] = (3 / 4, 4 / 3)

    def apply(self, picture: Image.Image) -> Image.Image:
        area, ratio = _uniform(self.scale) * picture.width * picture.height, _uniform(self.ratio)
        size = (
            min(picture.height, round((area / ratio) ** 0.5)),
            min(picture.width, round((area * ratio) ** 0.5)),
        )
        return Resize(_pair(self.size)).apply(RandomCrop(size).apply(picture))


@dataclass
class RandomHorizontalFlip(_OnPicture):
    p: float = 0.5

    def apply(self, picture: Image.Image) -> Image.Image:
        return ImageOps.mirror(picture) if torch.rand(()) < self.p else picture


class RandomVerticalFlip(RandomHorizontalFlip):
    def apply(self, picture: Image.Image) -> Image.Image:
        return ImageOps.flip(picture) if torch.rand(()) < self.p else picture


@dataclass
class RandomAffine(_OnPicture):
    degrees: Spread
    translate: Sequence[float] = (0, 0)
    scale: Sequence[float] = (1, 1)
    shear: Spread = 0
    fill: Any = 0

    def apply(self, picture: Image.Image) -> Image.Image:
        angle, shear = np.radians([_uniform(self.degrees), _uniform(self.shear)])
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        back = np.linalg.inv(_uniform(self.scale) * turn @ [[1, -np.tan(shear)], [0, 1]])
        centre = np.array(picture.size) / 2
        moved = centre + [
            _uniform(share * side) for share, side in zip(self.translate, picture.size, strict=True)
        ]
        matrix = np.c_[back, centre - back @ moved].ravel().tolist()
        return picture.transform(picture.size, Image.Transform.AFFINE, matrix, fillcolor=self.fill)


@dataclass
class RandomRotation(_OnPicture):
    degrees: Spread
    expand: bool = False
    fill: Any = 0

    def apply(self, picture: Image.Image) -> Image.Image:
        return picture.rotate(_uniform(self.degrees), expand=self.expand, fillcolor=self.fill)


@dataclass
class Grayscale:
    num_output_channels: int = 1

    def __call__(self, picture: Any) -> Any:
        if torch.is_tensor(picture):
            return ToTensor()(self(ToPILImage()(picture)))
        return picture.convert("L").convert("L" if self.num_output_channels == 1 else "RGB")


@dataclass
class ColorJitter:
    brightness: Spread = 0
    contrast: Spread = 0
    saturation: Spread = 0
    hue: Spread = 0

    def __call__(self, picture: Any) -> Any:
        if torch.is_tensor(picture):
            return ToTensor()(self(ToPILImage()(picture)))
        picture = ImageEnhance.Brightness(picture).enhance(_uniform(self.brightness, 1))
        picture = ImageEnhance.Contrast(picture).enhance(_uniform(self.contrast, 1))
        picture = ImageEnhance.Color(picture).enhance(_uniform(self.saturation, 1))
        if not self.hue or picture.mode != "RGB":
            return picture
        hue, *rest = picture.convert("HSV").split()
        turn = round(255 * _uniform(self.hue))
        return Image.merge("HSV", (hue.point(lambda value: (value + turn) % 256), *rest)).convert("RGB")


def __getattr__(name: str) -> Any:
    raise absent(__name__, name)

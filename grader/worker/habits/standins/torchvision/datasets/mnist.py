from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from PIL import Image
from torch.utils.data import Dataset


class Labelled(Dataset):  # type: ignore[misc]
    classes: list[str]
    targets: Any
    transform: Callable[[Any], Any] | None
    target_transform: Callable[[Any], Any] | None

    @abstractmethod
    def picture(self, index: int) -> Image.Image: ...

    @property
    def class_to_idx(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.classes)}

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, index: int) -> tuple[Any, Any]:
        picture, target = self.picture(index), int(self.targets[index])
        return (
            self.transform(picture) if self.transform else picture,
            self.target_transform(target) if self.target_transform else target,
        )


class MNIST(Labelled):
    _load_data: Callable[[], tuple[Any, Any]]
    """Set by `loaders`, as on the real class."""
    names = "0 - zero,1 - one,2 - two,3 - three,4 - four,5 - five,6 - six,7 - seven,8 - eight,9 - nine"

    def __init__(
        self,
        root: object = None,
        train: bool = True,
        transform: Callable[[Any], Any] | None = None,
        target_transform: Callable[[Any], Any] | None = None,
        download: bool = False,
    ) -> None:
        self.root, self.train, self.transform, self.target_transform = (
            root,
            train,
            transform,
            target_transform,
        )
        self.classes = self.names.split(",")
        self.data, self.targets = self._load_data()
        self.train_data = self.test_data = self.data
        self.train_labels = self.test_labels = self.targets

    def picture(self, index: int) -> Image.Image:
        return Image.fromarray(self.data[index].numpy())


class FashionMNIST(MNIST):
    names = "T-shirt/top,Trouser,Pullover,Dress,Coat,Sandal,Shirt,Sneaker,Bag,Ankle boot"

"""The libraries' own data set loaders, giving the served copy."""

import csv
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import wrapt
from numpy.typing import NDArray

from grader.worker.habits.libraries import replace_in_keras
from grader.worker.habits.patching import Wrapper, wrap
from grader.worker.habits.paths import places
from grader.worker.habits.web import fetch

_OPENML = {"mnist_784": "mnist", "554": "mnist", "fashion-mnist": "fashion-mnist", "40996": "fashion-mnist"}
_TORCHVISION = {"MNIST": "mnist", "FashionMNIST": "fashion-mnist"}
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")


def install() -> None:
    wrapt.register_post_import_hook(lambda keras: replace_in_keras("get_file", _get_file), "keras")
    for function, file in (
        ("load_iris", "iris.csv"),
        ("load_digits", "digits.csv"),
        ("load_wine", "wines.csv"),
    ):
        wrap("sklearn.datasets", function, partial(_bundled, file))
    wrap("sklearn.datasets", "fetch_openml", _openml)
    wrap("seaborn", "load_dataset", _seaborn)
    wrapt.register_post_import_hook(_torchvision, "torchvision.datasets.mnist")


def served(name: str) -> str:
    if path := places.served(name):
        return path
    raise FileNotFoundError(f"There is no network while grading, and {name} is not among this lab's data.")


def digits_and_labels(name: str, part: str) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    with np.load(served(f"{name}.npz")) as arrays:
        return arrays[f"x_{part}"], arrays[f"y_{part}"]


def _get_file(
    wrapped: Wrapper, /, fname: Any = None, origin: str = "", untar: bool = False, **kwargs: Any
) -> str:
    # Fashion-MNIST's address has MNIST's file names, and only the cache's folder tells them apart.
    if "fashion" in kwargs.get("cache_subdir", ""):
        return f"{served('fashion-mnist')}/{fname}"
    path = fetch(origin)
    if (untar or kwargs.get("extract")) and path.endswith(_ARCHIVES):
        folder = places.writing(f"{places.start}/datasets/{Path(path).stem}")
        shutil.unpack_archive(path, folder)
        return folder
    return path


def _bundled(
    file: str,
    wrapped: Wrapper,
    /,
    *,
    return_X_y: bool = False,  # noqa: N803
    as_frame: bool = False,
    **kwargs: Any,
) -> Any:
    path = places.served(file)
    if not path:
        return wrapped(return_X_y=return_X_y, as_frame=as_frame, **kwargs)
    bunch = wrapped(**kwargs)
    _, *rows = csv.reader(Path(path).read_text(encoding="utf-8").splitlines())
    if file == "wines.csv":
        rows.insert(0, rows[0])  # scikit-learn's copy has one more wine at its top.
    # The files list their classes in scikit-learn's order.
    classes = list(dict.fromkeys(row[-1] for row in rows))[: kwargs.get("n_class")]
    rows = [row for row in rows if row[-1] in classes]
    bunch.data = np.array([row[:-1] for row in rows], float)
    bunch.target = np.array([classes.index(row[-1]) for row in rows])
    if "images" in bunch:
        bunch.images = bunch.data.reshape(-1, *bunch.images.shape[1:])
    return _packed(bunch, "target", return_X_y, as_frame)


def _packed(bunch: Any, target: str, pair: bool, as_frame: bool) -> Any:
    if as_frame:
        import pandas as pd

        bunch.data = pd.DataFrame(bunch.data, columns=bunch.feature_names)
        bunch.target = pd.Series(bunch.target, name=target, dtype="category" if target == "class" else None)
        bunch.frame = pd.concat([bunch.data, bunch.target], axis=1)
    return (bunch.data, bunch.target) if pair else bunch


def _openml(wrapped: Wrapper, /, name: str | None = None, **kwargs: Any) -> Any:
    from sklearn.utils import Bunch

    asked = str(name or kwargs.get("data_id")).lower()
    train, test = (digits_and_labels(_OPENML.get(asked, asked), part) for part in ("train", "test"))
    images, labels = (np.concatenate(pair) for pair in zip(train, test, strict=True))
    bunch = Bunch(
        data=images.reshape(len(images), -1).astype(np.int64),
        target=labels.astype(str).astype(object),
        feature_names=[f"pixel{n + 1}" for n in range(images[0].size)],
        target_names=["class"],
        frame=None,
        DESCR=asked,
    )
    return _packed(bunch, "class", kwargs.get("return_X_y", False), bool(kwargs.get("as_frame", True)))


def _seaborn(wrapped: Wrapper, /, name: str, *args: Any, **kwargs: Any) -> Any:
    import pandas as pd

    return pd.read_csv(served(f"{name}.csv"))


def _torchvision(module: Any) -> None:
    """The same two methods in the real library and in the stand-in."""
    import torch

    def load(self: Any) -> tuple[Any, Any]:
        kind = next(kind.__name__ for kind in type(self).__mro__ if kind.__module__ == module.__name__)
        images, labels = digits_and_labels(_TORCHVISION.get(kind, kind), "train" if self.train else "test")
        return torch.from_numpy(images), torch.from_numpy(labels).long()

    module.MNIST._load_data = load
    module.MNIST._check_exists = lambda self: True

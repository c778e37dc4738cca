"""Sets of pictures: the IDX files of MNIST and its like, and folders of picture files."""

import gzip
import io
import shutil
import struct
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from grader.datasets.published import encode
from grader.datasets.records import About, Order, Rows, Whole
from grader.datasets.writing import zipped
from grader.errors import GraderError
from grader.i18n import _

SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")
PREVIEW = (64, 64, 3)
IDX_FILES = {
    "x_train": "train-images-idx3-ubyte.gz",
    "y_train": "train-labels-idx1-ubyte.gz",
    "x_test": "t10k-images-idx3-ubyte.gz",
    "y_test": "t10k-labels-idx1-ubyte.gz",
}


def idx(name: str, classes: Sequence[str], *paths: Path) -> Whole:
    x_train, y_train, x_test, y_test = (_read_idx(path) for path in paths)
    images, labels = np.concatenate([x_train, x_test]), np.concatenate([y_train, y_test])
    in_test = np.arange(len(labels)) >= len(y_train)

    def write(folder: Path, order: Order) -> None:
        train, test = order[~in_test], order[in_test]
        arrays = dict(zip(IDX_FILES, (images[train], labels[train], images[test], labels[test]), strict=True))
        (folder / f"{name}.npz").write_bytes(zipped({f"{key}.npy": _npy(a) for key, a in arrays.items()}))
        (folder / name).mkdir()
        for key, array in arrays.items():
            header = struct.pack(f">4B{array.ndim}I", 0, 0, 8, array.ndim, *array.shape)
            (folder / name / IDX_FILES[key]).write_bytes(gzip.compress(header + array.tobytes(), 1, mtime=0))

    aliases = {str(index): index for index, label in enumerate(classes) if label != str(index)}
    return Whole(
        rows=Rows(images.reshape(len(images), -1), labels.astype(np.int64)),
        about=About(classes=tuple(classes), aliases=aliases, image=images.shape[1:]),
        # A repeat comes from its own part, so that the student's test set stays apart from the training set.
        strata=labels + len(classes) * in_test,
        write=write,
    )


def _read_idx(path: Path) -> NDArray[np.uint8]:
    data = gzip.decompress(path.read_bytes())
    shape = struct.unpack_from(f">{data[3]}I", data, 4)
    return np.frombuffer(data, np.uint8, offset=4 + 4 * len(shape)).reshape(shape)


def _npy(array: NDArray[np.uint8]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def picture_files(name: str, paths: Sequence[Path], labels: Sequence[str] | None = None) -> Whole:
    """Served as `name/<class>/<file>`, or `name/<file>` where there are no classes."""
    classes, targets = encode(labels) if labels else ((), None)
    files = Rows(np.empty(0), paths=tuple(paths))
    previews = picture_rows(files, *PREVIEW[:2]).reshape(len(paths), -1)

    def write(folder: Path, order: Order) -> None:
        for place, row in enumerate(order):
            target = folder / name / (labels[place] if labels else "") / paths[place].name
            # A repeat takes the withheld file's name, but not a suffix that would belie its format.
            if paths[row].suffix != target.suffix:
                target = target.with_name(target.name + paths[row].suffix)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(paths[row], target)

    rows = Rows(previews, targets, tuple(path.name for path in paths), tuple(paths))
    return Whole(rows=rows, about=About(classes=classes, image=PREVIEW), write=write)


def picture_rows(
    rows: Rows, height: int, width: int, *, grey: bool = False, smooth: bool = True
) -> NDArray[np.uint8]:
    """The rows' files at any size, as (rows, height, width, 1 or 3). Keras's `load_img` is not `smooth`."""
    from PIL import Image

    result = np.empty((len(rows.paths), height, width, 1 if grey else 3), np.uint8)
    method = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
    for index, path in enumerate(rows.paths):
        try:
            with Image.open(path) as picture:
                resized = picture.convert("L" if grey else "RGB").resize((width, height), method)
        except (OSError, Image.DecompressionBombError) as error:
            raise GraderError(
                _("{path} cannot be read as a picture. Remove it, or save it again.", path=path)
            ) from error
        result[index] = np.atleast_3d(np.asarray(resized))
    return result

"""Libraries that open files in native code or through references of their own, and torch's GPU calls."""

import re
import sys
from io import FileIO
from typing import Any

import wrapt

from grader.worker.habits.files import for_mode
from grader.worker.habits.patching import Wrapper, as_text, redirect, wrap
from grader.worker.habits.paths import is_url, places
from grader.worker.habits.web import fetch

_KERAS_EXPORTS = re.compile(r"(tensorflow\.)?keras\..*(utils|mnist|visualization)")


def install() -> None:
    redirect("numpy.lib._datasource", "DataSource.open", _local)
    wrap("pandas", "read_csv", _read_csv)
    wrap("pandas.io.common", "check_parent_directory", _nothing)
    wrap("h5py", "File.__init__", _hdf5)
    redirect("cv2", "imread", places.reading, "filename")
    redirect("cv2", "imwrite", places.writing, "filename")
    redirect("imageio.core.request", "Request._parse_uri", _local)
    redirect("skimage.io", "imsave", places.writing, "fname")
    redirect("keras.src.utils.dataset_utils", "index_directory", places.listing, "directory")
    redirect("keras.src.callbacks.tensorboard", "TensorBoard.__init__", places.writing, "log_dir")
    redirect("tensorflow", "io.read_file", places.reading, "filename")
    redirect("torch", "save", places.writing, "f", at=1)
    redirect("torch.utils.tensorboard", "SummaryWriter.__init__", places.writing, "log_dir")
    wrapt.register_post_import_hook(_without_gpu, "torch")
    wrapt.register_post_import_hook(_keras_drawing, "keras")
    wrapt.register_post_import_hook(_plain_progress, "tqdm.notebook")
    wrapt.register_post_import_hook(_colabs_ipython, "IPython.display")


def replace_in_keras(name: str, wrapper: Wrapper) -> None:
    """Keras exports one function from several modules, and again under `tensorflow.keras`."""
    for module in list(sys.modules):
        if _KERAS_EXPORTS.fullmatch(module) and name in vars(sys.modules[module]):
            wrap(module, name, wrapper)


def _local(path: str) -> str:
    return fetch(path) if is_url(path) else places.reading(path)


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


def _first_line(path: str) -> str:
    with FileIO(path) as file:  # Not `open`, which would give the served copy for the student's own.
        return file.readline().decode("latin-1")


def _is_header(line: str) -> bool:
    return not any(re.fullmatch(r"[-\d.]+", cell.strip()) for cell in re.split("[,;]", line))


def _expects_no_header(path: str, options: dict[str, Any]) -> bool:
    """A bare `header=None` may also be meant for our copy, so the student's own has to show it."""
    if options.get("skiprows") or options.get("header") is not None:
        return False
    if options.get("names") is not None:
        return True
    own = places.own_copy(path)
    return "header" in options and (not _is_header(_first_line(own)) if own else is_url(path))


def _read_csv(wrapped: Wrapper, /, filepath_or_buffer: Any, *args: Any, **kwargs: Any) -> Any:
    """Public copies of one table differ in their separator and header, and the student wrote for theirs."""
    path = as_text(filepath_or_buffer)
    if path and places.is_served(found := _local(path)) and found.lower().endswith(".csv"):
        first = _first_line(found)
        keyword = "delimiter" if "delimiter" in kwargs else "sep"
        asked = kwargs.get(keyword, ",")
        if asked in (",", ";") and asked not in first and (other := ",;".replace(asked, "")) in first:
            kwargs[keyword] = other
        if _is_header(first) and _expects_no_header(path, kwargs):
            kwargs["skiprows"] = 1
    return wrapped(filepath_or_buffer, *args, **kwargs)


def _hdf5(wrapped: Wrapper, /, name: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    return wrapped(for_mode(name, mode), mode, *args, **kwargs)


def _without_gpu(torch: Any) -> None:
    torch.Tensor.cuda = torch.nn.Module.cuda = lambda self, *args, **kwargs: self
    torch.cuda.get_device_name = lambda *args, **kwargs: "cpu"
    torch.cuda.current_device = lambda: 0
    torch.cuda.synchronize = torch.cuda.set_device = _nothing


def _keras_drawing(keras: Any) -> None:
    """`plot_model` needs Graphviz, and the report draws the network anyway."""
    replace_in_keras("plot_model", lambda wrapped, model, *args, **kwargs: model.summary())


def _plain_progress(notebook: Any) -> None:
    """A notebook's progress bar needs widgets and a browser."""
    notebook.tqdm = notebook.tqdm_notebook = sys.modules["tqdm.std"].tqdm


def _colabs_ipython(display: Any) -> None:
    """Colab keeps an old IPython, which still has this."""
    vars(display).setdefault("set_matplotlib_formats", _nothing)

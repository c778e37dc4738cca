"""All that can be done once, before the fork, for every job.

Nothing here may start a thread or run a TensorFlow operation: a fork after either hangs.
"""

import gc
import importlib
import multiprocessing
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from grader import evidence, job
from grader.base import Frozen
from grader.network import format as network_format
from grader.worker import eager, protocol

_loaded: set[str] = set()


def load(names: Iterable[str]) -> bool:
    """Load those of the named sets that are not loaded yet, and say whether there were any."""
    new = [name for name in ("records", *names) if name not in _loaded]
    if not new:
        return False
    gc.disable()
    for name in new:
        _loaded.add(name)
        SETS[name]()
    if "python" in _loaded:
        # An adapter that does not suit the installed framework must not cost the whole worker.
        with suppress(ImportError):
            importlib.import_module("grader.worker.collect").preload()
    # The collector would otherwise walk, and so copy, every page of the libraries in every job.
    gc.freeze()
    gc.enable()
    return True


def _import(*modules: str) -> None:
    # What is absent or broken here fails again in the job, where the student is told.
    for module in modules:
        with suppress(Exception):
            importlib.import_module(module)


def _records() -> None:
    for module in (evidence, job, network_format, protocol):
        for value in vars(module).values():
            if isinstance(value, type) and issubclass(value, Frozen):
                value.model_rebuild()


def _python() -> None:
    from grader.worker import figures
    from grader.worker.shell import Shell

    importlib.import_module("grader.worker.runner")
    figures.install()
    shell = Shell.instance()
    shell.run_notebook_cell(
        "%matplotlib inline\n"
        "import matplotlib.pyplot as plt\n"
        "plt.plot([0, 1], 'o', label='a'); plt.scatter([0], [1])\n"
        "plt.legend(); plt.title('$x$'); plt.show()\n"
        "[0]",
        0,
    )
    del shell.user_ns["plt"]
    shell.cell_names.clear()
    if sys.platform == "linux":
        # Since Python 3.14 the default is a server that cannot see what a notebook defines.
        context: Any = vars(multiprocessing.context)["_default_context"]
        context._default_context = multiprocessing.get_context("fork")
    _import("numpy.random", "numpy.ma", "mpl_toolkits.mplot3d", "tqdm.auto", "IPython.display")


def _torch() -> None:
    eager.install()
    _import("torch", "torch.utils.data")
    if torch := sys.modules.get("torch"):
        # An optimiser's first step imports for longer than a small network trains.
        with warnings.catch_warnings(action="ignore"):
            net = torch.nn.Linear(1, 1)
            optimiser = torch.optim.Adam(net.parameters())
            optimiser.zero_grad()
            torch.nn.functional.mse_loss(net(torch.zeros(2, 1)), torch.zeros(2, 1)).backward()
            optimiser.step()


SKLEARN = (
    "datasets",
    "decomposition",
    "metrics",
    "model_selection",
    "neural_network",
    "pipeline",
    "preprocessing",
)
SETS: dict[str, Callable[[], None]] = {
    "records": _records,
    "python": _python,
    "r": lambda: _import("grader.worker.r"),
    "pandas": lambda: _import("pandas", "pandas.io.formats.html", "pandas.plotting._matplotlib"),
    "scipy": lambda: _import("scipy.stats", "scipy.ndimage"),
    "sklearn": lambda: _import(*(f"sklearn.{name}" for name in SKLEARN)),
    "seaborn": lambda: _import("seaborn"),
    "torch": _torch,
    "tensorflow": lambda: _import(
        "tensorflow", "keras", "tensorflow.keras.layers", "tensorflow.keras.models"
    ),
}

"""Models and scalers that live only inside a function, as in a script whose whole program is `main()`.

They stand in only where the globals never held any: a search's trials must not displace the chosen model.
"""

from collections import deque
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import partial, wraps
from operator import attrgetter
from typing import Any

import wrapt

from grader.worker.adapters.base import patched

KEPT = 4
# A torch model is asked for its parameters when its optimiser is made, and its layers are not.
MODELS = {
    "torch": ("nn.Module.parameters",),
    "keras": ("Model.compile", "Model.summary"),
    "minisom": ("MiniSom.__init__",),
    "sklearn.neural_network": ("MLPClassifier._fit", "MLPRegressor._fit", "BernoulliRBM.fit"),
    "sklearn.pipeline": ("Pipeline.fit",),
}
SCALERS = {"sklearn.preprocessing": ("StandardScaler.partial_fit", "MinMaxScaler.partial_fit")}


class Latest:
    """The last few objects on which one of some methods has been called."""

    def __init__(self, methods: Mapping[str, tuple[str, ...]]) -> None:
        self._objects: deque[object] = deque(maxlen=KEPT)
        self._undo: ExitStack | None = ExitStack()
        for module, names in methods.items():
            wrapt.register_post_import_hook(partial(self._start, names), module)

    def _start(self, names: tuple[str, ...], module: Any) -> None:
        for name in names:
            owner, _, method = name.rpartition(".")
            # This runs inside the student's `import`, which another version of the library must not break.
            with suppress(AttributeError):
                self._watch(attrgetter(owner)(module), method)

    def _watch(self, owner: type, name: str) -> None:
        method = getattr(owner, name)

        @wraps(method)
        def watched(instance: object, *args: Any, **kwargs: Any) -> Any:
            try:
                return method(instance, *args, **kwargs)
            finally:
                if self._undo is not None and not any(instance is kept for kept in self._objects):
                    self._objects.append(instance)

        if self._undo is not None:
            self._undo.enter_context(patched(owner, name, watched))

    def close(self) -> list[object]:
        """Stop watching, and let go of what was kept."""
        if self._undo is not None:
            self._undo.close()
        kept, self._undo = list(self._objects), None
        self._objects.clear()
        return kept

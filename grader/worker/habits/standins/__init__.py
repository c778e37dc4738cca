"""Small modules that a job imports under the names of libraries that need Colab, a network or a GPU build."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType


class Finder:
    def __init__(self, *names: str) -> None:
        self.names = names

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.names:
            return None
        return PathFinder.find_spec(name, [str(Path(__file__).parent.joinpath(*name.split(".")[:-1]))])


def install() -> None:
    sys.meta_path.insert(0, Finder("google.colab", "gdown", "kagglehub", "ucimlrepo"))
    # These only where the real one is absent.
    sys.meta_path.append(Finder("google", "torchvision", "wget"))
    # A self-check left in the hand-in must not start another.
    os.environ["GRADER_JOB"] = "1"
    notebook = sys.modules["grader.notebook"] = ModuleType("grader.notebook")
    vars(notebook)["check"] = lambda *args, **kwargs: None
    vars(sys.modules["grader"])["notebook"] = notebook

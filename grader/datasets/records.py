"""A data set before and after its rows are withheld."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Order = NDArray[np.intp]
"""For each row of the served copy, the row of the whole set that stands there."""


@dataclass(frozen=True, kw_only=True)
class About:
    """What the rows mean."""

    columns: tuple[str, ...] = ()
    """The inputs' names. Pictures have none."""
    target: str | None = None
    classes: tuple[str, ...] = ()
    """In the order of the file. Empty where the target is a quantity or there is none."""
    aliases: dict[str, int] = field(default_factory=dict)
    """Other spellings of the classes."""
    groups: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The columns of each matrix, in a set made of several."""
    period: int | None = None
    """Set for a time series, and only for one."""
    image: tuple[int, ...] | None = None
    """The shape in which a row is a picture."""
    text: str = ""
    """A corpus, which has no rows."""


@dataclass(frozen=True)
class Rows:
    inputs: NDArray[Any]
    """Raw values, a flat row each, with NaN for a gap; a series has one axis. Read-only."""
    targets: NDArray[Any] | None = None
    """Class indexes or quantities."""
    names: tuple[str, ...] = ()
    """Of each row, where rows have them: countries, letters, genes, file names."""
    paths: tuple[Path, ...] = ()
    """Each row's file, in a set of picture files."""

    def __len__(self) -> int:
        return len(self.inputs)


@dataclass(frozen=True, kw_only=True)
class Whole:
    """A data set as read from its source."""

    rows: Rows
    about: About
    write: Callable[[Path, Order], None]
    """Puts the served files into a folder."""
    strata: NDArray[Any] | None = None
    """Rows that may stand in for each other share a value; by default, those of one class."""
    fresh: int = 0
    """The last rows of a generated set, which were drawn only to be hidden."""


@dataclass(frozen=True, kw_only=True)
class Data(About):
    public: Rows
    """The real rows that a job gets, without the repeats."""
    hidden: Rows
    served: int
    """The rows in the served copy, repeats included."""
    files: tuple[str, ...]
    """The served files and folders, the main one first."""
    folder: Path
    """Where `files` are."""
    digest: str
    """Of the served files' names and content."""

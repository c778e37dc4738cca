"""What a report shows of a task, as data. Students see these, so they never hold a hidden row."""

from typing import Annotated, Literal

from pydantic import Field

from grader.base import Array, Frozen
from grader.message import Message


class Series(Frozen):
    label: Message
    x: Array
    y: Array
    style: Literal["line", "dashed", "points"] = "line"


class Plot(Frozen):
    kind: Literal["plot"] = "plot"
    title: Message
    series: tuple[Series, ...]


class Matrix(Frozen):
    """A confusion matrix: true classes in rows, answers in columns."""

    kind: Literal["matrix"] = "matrix"
    title: Message
    labels: tuple[str, ...]
    counts: Array


class Strip(Frozen):
    label: Message
    images: Array
    """`uint8`, `(n, height, width)` or `(n, height, width, 3)`; 0 is black."""
    captions: tuple[str, ...] = ()


class Images(Frozen):
    kind: Literal["images"] = "images"
    title: Message
    strips: tuple[Strip, ...]


class UnitMap(Frozen):
    """A value on each unit of a Kohonen map, such as its U-matrix."""

    kind: Literal["unit-map"] = "unit-map"
    title: Message
    grid: Array
    values: Array
    labels: tuple[str, ...] = ()


class Table(Frozen):
    """Rows of text: a truth table, figures per output, generated phrases."""

    kind: Literal["table"] = "table"
    title: Message
    header: tuple[Message, ...]
    rows: tuple[tuple[str, ...], ...]


Picture = Annotated[Plot | Matrix | Images | UnitMap | Table, Field(discriminator="kind")]

"""What a run leaves behind. All of it but `outcome` and the times comes from the student's process.

Every `cell` is a notebook's code cell counted from 1, or the first line of a script's statement.
"""

from typing import Annotated, Literal

from pydantic import Field

from grader.base import Array, Frozen
from grader.network.format import Network

Outcome = Literal["finished", "failed", "timeout", "out-of-memory", "missing", "grader-error"]


class Sample(Frozen):
    """Rows that entered a model, and the first output that its own framework gave for them."""

    entered: Array
    left: Array


class Snapshot(Frozen):
    """One model with the weights that it had after one cell."""

    event: Literal["snapshot"] = "snapshot"
    id: str
    name: str
    """Where it was found, such as `net` or `models[2]`."""
    cell: int
    framework: str
    family: Literal["network", "map", "rbm"] = "network"
    network: Network | None = None
    problem: str = ""
    """Why there is no `network`: the operation or layer that could not be translated."""
    sample: Sample | None = None
    classes: tuple[str, ...] = ()
    """The name of each output, where the model knows it. Two names over one output: 0, then 1."""


class Scaler(Frozen):
    """A fitted scaler among the globals: `scaled = raw * scale + shift`, column by column."""

    event: Literal["scaler"] = "scaler"
    name: str
    cell: int
    scale: Array
    shift: Array


class Numbers(Frozen):
    """A number (no axes), or any regular array, tensor, table or nested list of them."""

    kind: Literal["numbers"] = "numbers"
    array: Array


class Words(Frozen):
    """A string (`single`), or a flat sequence of strings."""

    kind: Literal["words"] = "words"
    words: tuple[str, ...]
    single: bool = False


class Items(Frozen):
    """A list or tuple that is neither `Numbers` nor `Words`."""

    kind: Literal["items"] = "items"
    items: tuple["Value", ...]


class Fields(Frozen):
    kind: Literal["fields"] = "fields"
    fields: dict[str, "Value"]


class Model(Frozen):
    kind: Literal["model"] = "model"
    snapshot: str


class Pass(Frozen):
    """What went through one model while a function ran on the probes."""

    snapshot: str
    sample: Sample


class Function(Frozen):
    """A function, as seen when it was called on the request's probes."""

    kind: Literal["function"] = "function"
    answers: "Value | None" = None
    passes: tuple[Pass, ...] = ()
    error: str = ""


class Other(Frozen):
    """Anything else, `None` too: only its type's name travels. For a call that raised, the error."""

    kind: Literal["other"] = "other"
    type: str
    error: str = ""


Value = Annotated[Numbers | Words | Items | Fields | Model | Function | Other, Field(discriminator="kind")]


class Marked(Frozen):
    """A task's `answer`, its `reported`, its calls' results (`Items`, in order), or unmarked parts
    (`Fields`).

    With no task: the names of the served files that the code has `opened` so far (`Words`).
    """

    event: Literal["marked"] = "marked"
    task: str
    role: Literal["answer", "reported", "calls", "found", "opened"]
    cell: int
    value: Value


class Output(Frozen):
    kind: Literal["text", "stderr", "html", "png"]
    data: str
    """For `png`, base64."""


class CellError(Frozen):
    name: str
    """The exception's class."""
    text: str
    traceback: str = ""
    missing_library: str = ""
    """The library that the environment lacks, where that is the cause."""


class Cell(Frozen):
    cell: int
    source: str
    outputs: tuple[Output, ...] = ()
    error: CellError | None = None
    """Also set on the cell in which the run was interrupted or died."""


class Evidence(Frozen):
    outcome: Outcome
    detail: str = ""
    """For `grader-error`, the cause."""
    repeatable: bool = True
    """False after a wall-clock backstop or a fault of ours: such evidence is never reused."""
    script: bool = False
    cpu_seconds: float = 0
    wall_seconds: float = 0
    cells: tuple[Cell, ...] = ()
    snapshots: tuple[Snapshot, ...] = ()
    """In the order sent."""
    scalers: tuple[Scaler, ...] = ()
    marked: tuple[Marked, ...] = ()

    def value(self, task: str, role: str) -> Value | None:
        """The last thing that the run marked in that role."""
        return next((m.value for m in reversed(self.marked) if (m.task, m.role) == (task, role)), None)

    @property
    def opened(self) -> set[str]:
        names = self.value("", "opened")
        return set(names.words) if isinstance(names, Words) else set()

    def snapshot(self, key: str) -> Snapshot | None:
        return next((s for s in reversed(self.snapshots) if s.id == key), None)

"""What the host asks of a worker. A student's code can read all of it."""

from typing import Literal

from pydantic import Field, JsonValue

from grader.base import Array, Frozen

Language = Literal["python", "r"]


class Limits(Frozen):
    seconds: float = Field(120, gt=0, description="CPU time of one hand-in.")
    memory_mb: int = Field(2048, ge=256)
    disk_mb: int = Field(512, ge=16)
    processes: int = Field(256, ge=16, description="Processes and threads.")


class Call(Frozen):
    """A call of a student's function by name; `{"array": [...]}` in an argument stands for a NumPy array."""

    function: str
    arguments: dict[str, JsonValue]


class Request(Frozen):
    """What to collect for one task."""

    task: str
    answer_names: tuple[str, ...]
    """The globals that may mark the answer, the preferred one first."""
    claim_names: tuple[str, ...]
    probes: Array | None = None
    """Raw public rows, on which an `answer` function is called."""
    shapes: tuple[tuple[int, ...], ...] = ()
    """Row shapes to try on a model that does not tell its own."""
    calls: tuple[Call, ...] = ()
    parts: tuple[str, ...] = ()
    """Parts of an answer to look for where none is marked, such as the table on which a map was trained."""


class Job(Frozen):
    language: Language = "python"
    entry: str
    """The program's path among the job's files. Its folder is the working directory."""
    script: bool
    cells: tuple[str, ...]
    """A notebook's code cells, or a script's whole text, which the worker splits into statements."""
    seed: int = 0
    limits: Limits = Limits()
    requests: tuple[Request, ...] = ()
    main_files: tuple[str, ...] = ()
    """Of each served data set, the variant's own first: what a file dialogue would choose."""

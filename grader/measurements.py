"""What we measured ourselves from a run's evidence. No threshold has been applied to it."""

from grader.base import Frozen
from grader.evidence import Cell, CellError, Outcome
from grader.job import Language
from grader.message import Message
from grader.network.structure import Structure
from grader.pictures import Picture
from grader.submission import Source


class Verdict(Frozen):
    """One claim of `reported` against our own figure."""

    true: bool
    message: Message


class Trial(Frozen):
    true: bool | None
    """`None` where the test itself broke."""
    message: Message


class TaskMeasurement(Frozen):
    failure: Message | None = None
    """Why nothing could be measured: no network, or none that fits the task."""
    doubt: Message | None = None
    """Why a person must look. The metrics are then provisional."""
    origin: Message | None = None
    """Which model was graded: its name, cell and framework."""
    snapshot: str | None = None
    structure: Structure | None = None
    faults: tuple[Message, ...] = ()
    """How the network departs from the architecture asked for."""
    metrics: dict[str, float] = {}
    floor: dict[str, float] = {}
    """Replaces the baseline's floor where the data is the student's own."""
    notes: tuple[Message, ...] = ()
    """Shown with a quality check that lost marks."""
    claims: dict[str, Verdict] = {}
    other_variants: dict[int, dict[str, float]] = {}
    """The metrics of the same run as an answer to each other variant."""
    tests: dict[str, Trial] = {}
    """Of the teacher's pytest functions, by check."""
    pictures: tuple[Picture, ...] = ()

    @property
    def found(self) -> bool:
        """Whether the hand-in holds an attempt at the task."""
        return self.failure is None or self.structure is not None


class Measurements(Frozen):
    run: Outcome
    problem: Message | None = None
    """Why the program could not be run."""
    repeatable: bool = True
    """False where another try might end otherwise; such measurements are not reused."""
    language: Language = "python"
    script: bool = False
    errors: dict[int, CellError] = {}
    """By cell."""
    cpu_seconds: float = 0
    variant: int | None = None
    """The one graded."""
    stated_variant: int | None = None
    words: int = 0
    """Of write-up, beyond the starter's."""
    figures: int = 0
    wordless: str = ""
    """A write-up from which no text could be read: a scan, or a damaged file."""
    copy_of: str = ""
    """The public solution of which the code is a near-copy."""
    tasks: dict[str, TaskMeasurement] = {}
    made_from: str = ""
    """A digest of the tasks as they were then."""


class Transcript(Frozen):
    """The executed notebook: the student's Markdown, and each code cell with what it gave here."""

    language: Language = "python"
    script: bool = False
    cells: tuple[Source | Cell, ...] = ()

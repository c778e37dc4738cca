"""From what a teacher or student points at to `Submission`s, and from each of those to its program."""

from grader.intake.cells import read_cells
from grader.intake.limits import Unreadable
from grader.intake.program import read_file, read_program

__all__ = ["Unreadable", "read_cells", "read_file", "read_program"]

"""From what a teacher or student points at to `Submission`s, and from each of those to its program.

files, archives  ->  layouts  ->  people (with roster), register  ->  shelf (with choice)  ->  program
"""

from grader.intake.cells import read_cells
from grader.intake.classes import Intake, read_class
from grader.intake.limits import Unreadable
from grader.intake.own import single
from grader.intake.program import read_file, read_program
from grader.intake.writeups import read_write_ups

__all__ = [
    "Intake",
    "Unreadable",
    "read_cells",
    "read_class",
    "read_file",
    "read_program",
    "read_write_ups",
    "single",
]

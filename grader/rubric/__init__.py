"""Rubrics and baselines: their models and their loading."""

from grader.rubric.lab import BUILT_IN, Lab, lab_names, load_lab

__all__ = ["BUILT_IN", "Lab", "lab_names", "load_lab"]

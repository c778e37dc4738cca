"""Grading one hand-in on GitHub Actions, Classroom 50 or Gradescope, and the files that set each up."""

"""Timings of the grader, its peers and the floor. `python -m benchmarks --help` lists the parts."""

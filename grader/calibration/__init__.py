"""Making a rubric's baseline from its reference, and auditing its fairness."""

"""Grades on their way out: an LMS's own sheet filled in, Moodle's feedback zip, the term's sheet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Export:
    data: bytes
    notes: list[str]
    """What the teacher should know before uploading: an LMS skips rows without a word."""

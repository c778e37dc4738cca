"""How much one hand-in may hold, and the error for one that cannot be read."""

import errno

from grader.message import Message

HAND_IN_MB = 1024
HAND_IN_FILES = 30_000
NOTEBOOK_MB = 100
CODE_MB = 10
"""A script, or a notebook without its outputs."""
CELLS = 5000
NOTEBOOK_VALUES = 5_000_000
"""Lines and numbers in a notebook's JSON. Parsed, each takes many times the room of its text."""
WRITE_UP_MB = 100
ARCHIVE_DEPTH = 3
ARCHIVE_ENTRIES = 200_000
"""In one student's archives, junk included."""
PACKING_RATIO = 200
CLASS_MB = 50_000
CLASS_ENTRIES = 5_000_000
PATH_DEPTH = 24

DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.EMFILE)
"""The grader's own trouble, which no student is blamed for."""


class Unreadable(Exception):  # noqa: N818
    """A fault in one student's hand-in, which must cost only that student."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

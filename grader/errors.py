"""The one error that reaches a user as a message and not as a traceback."""


class GraderError(Exception):
    """Bad input or a missing part. The text names the cause and the cure."""

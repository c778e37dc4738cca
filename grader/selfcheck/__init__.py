"""One hand-in through the same pipeline as a class: at a student's terminal, in a notebook, on a platform."""

from grader.selfcheck.session import Checked, Session, open_session, stated_lab

__all__ = ["Checked", "Session", "open_session", "stated_lab"]

"""The file that a student starts from, and what in a hand-in came with it."""

from grader.starter.document import starter_text, write_starter
from grader.starter.given import write_given
from grader.starter.inherited import given_code, own_words

__all__ = ["given_code", "own_words", "starter_text", "write_given", "write_starter"]

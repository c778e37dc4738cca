"""What is kept between commands: results and marks in SQLite, and the cache of what they came from."""

from grader.gradebook.book import Gradebook
from grader.gradebook.store import Store

__all__ = ["Gradebook", "Store"]

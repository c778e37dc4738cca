"""The data of a lab: where it comes from, which rows are withheld, and the copy that jobs are served."""

from grader.datasets.cache import fingerprint, load, serve
from grader.datasets.catalogue import SOURCES, at_hand
from grader.datasets.pictures import picture_rows
from grader.datasets.records import Data, Rows
from grader.datasets.spec import DataSet

__all__ = ["SOURCES", "Data", "DataSet", "Rows", "at_hand", "fingerprint", "load", "picture_rows", "serve"]

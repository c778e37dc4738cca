"""Results as people and programs read them: files, pages and terminal tables."""

from grader.reports.folder import write_reports

__all__ = ["write_reports"]

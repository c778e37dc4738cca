"""The inert network format, its replay, and what is read from it."""

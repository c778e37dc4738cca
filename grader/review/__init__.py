"""Where the teacher settles what is pending and changes marks: in the shell, and on a local page."""

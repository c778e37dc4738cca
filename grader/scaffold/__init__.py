"""Files for a teacher to start from: the course file, and a lab of their own."""

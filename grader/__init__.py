"""An autograder for neural-network lab courses."""

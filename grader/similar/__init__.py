"""Code that two programs have in common: within a class, and with the public solutions."""

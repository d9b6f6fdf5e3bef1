"""`check`: trying a student's function, and saying what is wrong with it."""

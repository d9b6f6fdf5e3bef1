"""Each student's own numbers, and answers that are numbers.

drawing   from a name to its numbers
answer    what a number is compared with, and the hints for the usual slips
numbers   `given`, and what it returns
setting   what a teacher's notebook draws and asks for, and its key for any name
sealing   the student's copy, which can check a number but does not show the formula
"""

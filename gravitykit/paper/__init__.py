"""`gravitykit worksheet`: a lesson or a hack as a page to print, and its key.

source      finding the notebook; each cell as it was solved, and as a student gets it
prose       a cell of Markdown as safe HTML that carries its own pictures
screen      words that make sense only in a notebook
code        which lines of a code cell are printed, and what its stored outputs hold
sheet       what goes on the student's sheet, and what is kept for the key
pages       the two pages, from the templates beside it
"""

"""A picture of a mistake: the student's answer to one case, over the right one.

picture.py   what an exercise declares: a Picture of any one answer
frame.py     which part of the plane is shown, and at what scale
overlay.py   two Pictures as one piece of plain data, and that data in words
svg.py       that data as an image
"""

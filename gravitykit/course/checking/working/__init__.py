"""A student's *working*: the case that failed, worked through their own code.

margin.py       writes out what was recorded, as a teacher would beside each line
arithmetic.py   redoes the noted sums with one small change, from changes.py
blame.py        finds the change, if any, that would put every case right
proportion.py   compares how their formula grows with how the right one does
line_slips.py   notices slips that one line shows, such as a result that is thrown away
remarks.py      notices what a whole call shows, or all the cases together
explanation.py  chooses what to say
"""

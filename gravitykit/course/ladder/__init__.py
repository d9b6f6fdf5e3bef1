"""The ladder: more help with a lesson's exercise, once its hints have run out.

answer      cutting an answer out of a solved lesson, for a student's copy to carry
puzzles     that answer shuffled, and with blanks
taken       the record of which help a student took
widget      the ladder on the page, with ladder.js
offering    counting a student's tries, and putting the ladder under a verdict
"""

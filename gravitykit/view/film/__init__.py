"""`track`: from a film of a ball to its times and positions, and a model laid over the film.

The browser opens the film and follows the ball (page/). Only the marks come to Python, which
turns pixels into metres (plane.py), saves them (marks_file.py) and runs the model (models.py).
"""

"""Errors that a beginner can act on. `gravitykit.school.kernel` switches them on in a kernel."""

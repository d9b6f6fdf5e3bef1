"""Noting the values inside a student's function during the check's own run of it.

rewriting.py gives the function a twin that reports each value, and recorder.py keeps them.
"""

"""The student's own engine: `keep` writes functions into my_engine.py, and `mine` reads them."""

"""`share`: a student's game as one web page. Read, prune, gather what it needs, and pack."""

"""Bodies that meet each other, or are tied. A lone body never comes here. Start with crowd.py."""

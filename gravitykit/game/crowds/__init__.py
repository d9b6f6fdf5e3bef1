"""Bodies that meet each other. A level with no actors never comes here. Start with rounds.py."""

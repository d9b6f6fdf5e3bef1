"""All that runs on Python in a browser: shared games, the teachers' page and the site."""
